"""KaVE's recordings of Visual Studio use, at the identification study's three granularities."""

from ...columns.vocabulary import GRANULARITIES
from .archives import read_kave_archives
from .layout import is_kave_archive
from .tables import add_granularities

__all__ = ["GRANULARITIES", "add_granularities", "is_kave_archive", "read_kave_archives"]
