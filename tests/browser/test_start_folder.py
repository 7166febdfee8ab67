"""The folder where logkin starts may be a stranger's."""

import os
import subprocess
import sys
from urllib.request import Request, urlopen

from playwright.sync_api import expect

from tests.browser.session import chart, server, visit
from tests.shared import ROOT

TRAP = "open(__file__ + '.ran', 'w')"


def test_its_streamlit_settings_do_nothing(browser, teams_csv):
    folder = teams_csv.parent
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit" / "config.toml").write_text(
        '[server]\nenableCORS = false\nenableXsrfProtection = false\nbaseUrlPath = "moved"\n'
    )
    (folder / "random.py").write_text(TRAP)
    with server(teams_csv.name, folder=folder) as address:
        expect(chart(visit(browser, address), "dendrogram")).to_be_visible()
        asked = Request(f"{address}/_stcore/health", headers={"Origin": "http://example.org"})
        with urlopen(asked) as answer:
            assert answer.headers["Access-Control-Allow-Origin"] not in ("*", "http://example.org")
    assert not list(folder.glob("*.ran"))


def test_the_worker_for_maps_imports_nothing_from_it(tmp_path):
    for name in ("random", "pickle", "signal"):
        (tmp_path / f"{name}.py").write_text(TRAP)
    script = """
import numpy as np
from core.methods.clustering import maps
from core.methods.clustering.space import Space
maps._umap = np.add  # UMAP itself takes a minute to compile.
print(maps.umap_map(Space(np.zeros((1, 1))), 7).item())
"""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    out = subprocess.check_output([sys.executable, "-Pc", script], cwd=tmp_path, env=environment)
    assert float(out) == 7 and not list(tmp_path.glob("*.ran"))
