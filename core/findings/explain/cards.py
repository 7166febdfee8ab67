"""A card per group: its name, size, most typical member, and what sets it apart."""

from dataclasses import replace

import numpy as np

from ...base.words import count, listing, percent, plain_name
from ...charts.style import GREY, group_colour
from ...methods.describing.names import group_signatures, medoid
from ...model.finding import Block, Card
from ...model.traits import Difference
from ...pipeline.result import Result
from .misfits import why

HINT = (
    "“The others” are all those outside the group. Each member counts once, however much data it "
    "has."
)
# Past this ratio, the two shares say more than the ratio does.
HUGE_RATIO = 20


BLANK = "No single trait clearly sets most of this group apart from the others."
MOST_BLANK, MOST_ALONE = 4, 6


def cards(result: Result) -> list[Card]:
    """One per group. It has no points if nothing sets the group apart."""
    items, weights, found = result.items, result.sweep.space.weights, []
    distinct = "distinct " * bool(weights is not None and weights.max() > 1)
    for group, signature in enumerate(group_signatures(items, result.sweep, result.groups)):
        members = np.flatnonzero(result.groups == group)
        size = len(members)
        sentences = [sentence(difference, size, items.traits.unit) for difference in signature]
        if size == len(items.ids):
            sentences = [f"This group holds all {items.plural}, so there are none to compare with."]
        name, number = result.names[group], plain_name(group, result.distance.group.title())
        about = [
            number * (name != number),
            count(size, distinct + items.noun, distinct + items.plural),
            "most typical: " * (size > 1) + items.ids[medoid(result.sweep.space, members)],
        ]
        line = " · ".join(filter(None, about))
        found.append(Card(name, line, group_colour(group), tuple(sentences)))
    return found


def section(result: Result) -> list[Block]:
    found, items = cards(result), result.items
    if not found:
        return ["No groups were found. Try a larger radius, a smaller size or another method."]
    blank = [card.title for card in found if not card.points]
    after: list[Block] = [*filter(None, [result.caveat]), HINT]
    if len(blank) > MOST_BLANK:
        found = [card for card in found if card.points]
        after.insert(0, f"No single trait sets these apart from the others: {listing(blank, 20)}.")
    alone = np.flatnonzero(result.groups < 0)
    if len(alone) and result.sweep.choices:
        points = [
            f"{items.ids[one]}. {why(items.traits, one, result.groups)}"
            for one in alone[:MOST_ALONE]
        ]
        points += [f"And {len(alone) - MOST_ALONE:,} more, under Misfits."] * (
            len(alone) > MOST_ALONE
        )
        size = count(len(alone), items.noun, items.plural)
        after.insert(0, Card("Outliers", f"{size} like nobody else", GREY, tuple(points)))
    elif len(alone):
        after.insert(0, f"In no group: {count(len(alone), items.noun, items.plural)}.")
    shown = [replace(card, points=card.points or (BLANK,)) for card in found]
    return [*(tuple(shown[start : start + 2]) for start in range(0, len(shown), 2)), *after]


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
