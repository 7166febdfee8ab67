"""An absolute import of `core`, or a file missing from the wheel, breaks only an installed copy."""

import json
import subprocess
import sys

import pytest

from tests.browser.session import LOGKIN

pytestmark = pytest.mark.skipif(not LOGKIN, reason="set LOGKIN_COMMAND to an installed logkin")


def test_the_command(teams_csv):
    out = subprocess.check_output([LOGKIN, "cluster", teams_csv, "--json"], cwd=teams_csv.parent)
    assert json.loads(out)["k"] == 3


def test_every_module_imports_under_the_installed_name(tmp_path):
    script = """
import importlib, pkgutil, logkin.core as core
for module in pkgutil.walk_packages(core.__path__, "logkin.core."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
print(core.__file__)
"""
    assert b"site-packages" in subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
