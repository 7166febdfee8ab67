"""Where the pages and assets are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
ASSETS = ROOT / "assets"

DATA = ROOT / "pages" / "data.py"
GROUPS = ROOT / "pages" / "groups.py"
EXPLAIN = ROOT / "pages" / "explain.py"
COMPARE = ROOT / "pages" / "compare.py"
IDENTIFY = ROOT / "pages" / "identify.py"
SIMILARITY = ROOT / "pages" / "similarity.py"
TOPICS = ROOT / "pages" / "topics.py"

OWN_PAGES = {"people": IDENTIFY, "modules": SIMILARITY, "texts": TOPICS}
"""For each kind of data, the page that only it has."""
FIRST_PAGES = OWN_PAGES | {"people": GROUPS}
