"""Traces as one flat array, and the ways to divide them among the children of a node.

Activities are numbered from 1 in order of name, and each trace opens with a 0. So
`[0, 1, 2, 0, 0, 2]` holds three traces, the second of them empty.
"""

import numpy as np

from ...base.arrays import Bools, Ints
from .cuts import Cut
from .graph import members
from .tree import Operator

BOUNDARY = 0


def count_follows(events: Ints, size: int) -> Ints:
    """How often each code directly follows each other. Row 0 has the starts, column 0 the ends."""
    pairs = events * size
    pairs[:-1] += events[1:]
    return np.bincount(pairs, minlength=size * size).reshape(size, size)


def drop_empty(events: Ints) -> Ints:
    kept: Bools = events != BOUNDARY
    kept[:-1] |= kept[1:]
    return events[kept]


def break_before(events: Ints, breaks: Bools) -> Ints:
    """Open a new trace at each event marked in `breaks`, which leaves out the very first 0."""
    return np.insert(events, breaks.nonzero()[0] + 1, BOUNDARY)


def split(events: Ints, size: int, cut: Cut, *, exact: bool) -> list[Ints]:
    """The traces of each group. Unless the cut is `exact`, events that contradict it are lost."""
    # Filtering can leave an activity in no group. It is numbered as if it came after them all.
    group_of = [-1] + [len(cut.groups)] * (size - 1)
    for number, group in enumerate(cut.groups):
        for activity in members(group):
            group_of[activity] = number
    groups = np.array(group_of)[events]
    if cut.operator is Operator.XOR:
        return _by_majority(events, groups, len(cut.groups))
    if cut.operator is Operator.LOOP:
        return _by_runs(events, groups)
    if cut.operator is Operator.SEQ and not exact:
        return _at_cheapest_points(events, groups, len(cut.groups))
    boundaries = events == BOUNDARY
    return [events[boundaries | (groups == number)] for number in range(len(cut.groups))]


def _by_majority(events: Ints, groups: Ints, count: int) -> list[Ints]:
    boundaries = events == BOUNDARY
    trace = boundaries.cumsum() - 1
    width = count + 2
    votes = np.bincount(trace * width + groups + 1, minlength=(trace[-1] + 1) * width)
    # Read backwards, so that the last group wins a tie.
    winner = (count - 1 - votes.reshape(-1, width)[:, count:0:-1].argmax(axis=1))[trace]
    winner[(winner != groups) & ~boundaries] = -1
    return [events[winner == number] for number in range(count)]


def _by_runs(events: Ints, groups: Ints) -> list[Ints]:
    parts = []
    for number in (0, 1):
        inside = groups == number
        kept = inside.copy()
        # Whatever comes just before a run becomes its boundary.
        kept[:-1] |= inside[1:]
        parts.append((events * inside)[kept])
    return parts


def _at_cheapest_points(events: Ints, groups: Ints, count: int) -> list[Ints]:
    """Each group in turn takes the shortest prefix where its events most outnumber later ones."""
    parts = []
    for number in range(count):
        boundaries, own = events == BOUNDARY, groups == number
        cost = np.subtract(groups > number, own, dtype=np.int64).cumsum()
        position = np.arange(len(events))
        # One number orders by cost and then by position.
        cheapest = np.minimum.reduceat(cost * len(events) + position, boundaries.nonzero()[0])
        taken = position <= (cheapest % len(events))[boundaries.cumsum() - 1]
        parts.append(events[boundaries | (taken & own)])
        left = boundaries | ~taken
        events, groups = events[left], groups[left]
    return parts
