"""The registry of the kinds of thing that can be grouped."""

from ..errors import InputError
from ..words import listing
from .kind import Kind
from .people import PEOPLE

KINDS = {kind.key: kind for kind in (PEOPLE,)}
"""Where a table fits several, the first is the default."""


def find_kind(key: str) -> Kind:
    if key not in KINDS:
        raise InputError(
            f"logkin cannot group {key!r}. It groups {listing([*KINDS])}.", setting="kind"
        )
    return KINDS[key]
