"""Public data sets, which live beside the checkout and are never copied into it."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("LOGKIN_DATA", ROOT.parent / "shared" / "data"))


def public(name):
    """The path of a public data file. Skips the test when it is absent."""
    path = DATA / name
    if not path.exists():
        pytest.skip(f"the public data set {name} is not in LOGKIN_DATA")
    return path
