"""The kinds of thing that can be grouped, and through them every distance."""

from ..base.errors import InputError
from ..base.words import listing
from ..methods.distance import Distance
from ..model.items import Items
from .kind import AnyKind
from .modules.kind import MODULES
from .people.kind import PEOPLE
from .texts.kind import TEXTS

KINDS: dict[str, AnyKind] = {PEOPLE.key: PEOPLE, MODULES.key: MODULES, TEXTS.key: TEXTS}
"""Where a table fits several equally, the first is the default."""


def find_kind(key: str) -> AnyKind:
    if key not in KINDS:
        message = f"logkin cannot group {key!r}. It groups {listing([*KINDS])}."
        raise InputError(message, setting="kind")
    return KINDS[key]


def distances_for(items: Items) -> dict[str, Distance]:
    """Those that these items allow."""
    return {d.key: d for d in KINDS[items.plural].distances if not d.unmet(items)}


def find_distance(items: Items, key: str) -> Distance:
    known = {distance.key: distance for distance in KINDS[items.plural].distances}
    if key not in known:
        raise InputError(
            f"There is no distance {key!r} between {items.plural}. There are {listing([*known])}.",
            setting="distance",
        )
    if lack := known[key].unmet(items):
        raise InputError(lack, setting="distance")
    return known[key]
