"""A card per group: its name, size, most typical member, and what sets it apart."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Ints
from ..clustering.space import Space
from ..result import Result
from ..words import count, listing, percent, plain_name
from .names import group_signatures
from .signature import Difference

HINT = (
    "“The others” are all those outside the group. Each member counts once, however much data it "
    "has."
)
# Past this ratio, the two shares say more than the ratio does.
HUGE_RATIO = 20


@dataclass(frozen=True)
class Card:
    group: int
    """From 0."""
    name: str
    size: int
    typical: str
    """The id of the medoid: the member with the least total distance to the others."""
    traits: tuple[str, ...]
    """Sentences. There are none if nothing sets the group apart."""
    about: str
    """Its number, size and most typical member, in a line."""


def cards(result: Result) -> list[Card]:
    items, weights, found = result.items, result.sweep.space.weights, []
    distinct = "distinct " * bool(weights is not None and weights.max() > 1)
    for group, signature in enumerate(group_signatures(items, result.sweep, result.k)):
        members = np.flatnonzero(result.groups == group)
        size = len(members)
        sentences = [sentence(difference, size, items.traits.unit) for difference in signature]
        if size == len(items.ids):
            sentences = [f"This group holds all {items.plural}, so there are none to compare with."]
        typical = items.ids[medoid(result.sweep.space, members)]
        name, number = result.names[group], plain_name(group)
        about = [
            number * (name != number),
            count(size, distinct + items.noun, distinct + items.plural),
            "most typical: " * (size > 1) + typical,
        ]
        line = " · ".join(filter(None, about))
        found.append(Card(group, name, size, typical, tuple(sentences), line))
    return found


def featureless(found: list[Card]) -> str:
    """A sentence on the groups that nothing sets apart, if there are any."""
    names = [f"{card.name} ({card.size:,})" for card in found if not card.traits]
    return f"No single trait sets these apart from the others: {listing(names, 20)}." * bool(names)


def medoid(space: Space, members: Ints) -> int:
    weights = np.ones(len(members)) if space.weights is None else space.weights[members]
    return int(members[(space.matrix[np.ix_(members, members)] @ weights).argmin()])


def sentence(difference: Difference, size: int, unit: str) -> str:
    if difference.trait.yes_or_no:
        return _head_count(difference, size)
    does, inside, outside = difference.trait.does, difference.inside, difference.outside
    figures = f"{percent(inside)} of {unit} against {percent(outside)}"
    if not inside:
        return f"Never {does}, which makes up {percent(outside)} of the others' {unit}."
    if not outside:
        claim = f"{does} ({percent(inside)} of {unit}), which the others never do"
    elif inside > HUGE_RATIO * outside:
        claim = f"{does}, which is rare among the others ({figures})"
    elif difference.more:
        ratio = inside / outside
        times = f"{ratio:.0f}" if ratio >= 3 else f"{ratio:.2g}"
        often = "twice" if times == "2" else f"{times} times"
        claim = f"{does} {often} as often as the others ({figures})"
    elif outside > 4 * inside and inside < 0.02:
        claim = f"seldom {does} ({figures})"
    else:
        claim = f"{does} less often than the others ({figures})"
    if size > 1:
        claim += f"; true of {_members(difference.support, size)}"
    return f"{claim[0].upper()}{claim[1:]}."


def _head_count(difference: Difference, size: int) -> str:
    does, outside = difference.trait.does, difference.outside
    members = _members(round(difference.inside * size), size)
    others = percent(outside) if outside else "none"
    return f"{does[0].upper()}{does[1:]}: {members}, against {others} of the others."


def _members(number: int, size: int) -> str:
    if not number:
        return "no member"
    if number < size:
        return f"{number:,} of {size:,} members"
    return {1: "its one member", 2: "both members"}.get(size, f"all {size:,} members")
