"""Where the pages and assets are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
ASSETS = ROOT / "assets"
FIRST = "first"
"""As the wanted page: Work for a history, and otherwise Groups."""
FIRST_PAGES = {"people": "groups", "modules": "similarity", "texts": "topics"}
"""For each kind of data, the page that answers its main question."""


def script_of(page: str) -> Path:
    return ROOT / "pages" / f"{page}.py"
