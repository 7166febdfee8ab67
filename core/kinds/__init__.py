"""The registry of the kinds of thing that can be grouped."""

from ..errors import InputError
from ..words import listing
from .kind import Kind
from .modules import MODULES
from .people import PEOPLE
from .texts import TEXTS

KINDS = {kind.key: kind for kind in (PEOPLE, MODULES, TEXTS)}
"""Where a table fits several equally, the first is the default."""


def find_kind(key: str) -> Kind:
    if key not in KINDS:
        raise InputError(
            f"logkin cannot group {key!r}. It groups {listing([*KINDS])}.", setting="kind"
        )
    return KINDS[key]
