"""Which steps a process tree allows, and how well they match the steps that were taken.

A step leads from an activity to the next, from the start or to the end. As in `traces`,
activities are numbered from 1, and 0 stands for the start in a row and the end in a column.
"""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ...base.arrays import Bools, Ints
from .traces import BOUNDARY, count_follows
from .tree import Operator, Tree


class _Part(NamedTuple):
    """What a subtree's traces can hold, begin with and end with, and whether one is empty."""

    holds: list[int]
    starts: list[int]
    ends: list[int]
    skippable: bool


def footprint(tree: Tree, names: Sequence[str]) -> Bools:
    """Exactly the steps that occur in some trace of the tree."""
    code = {name: number for number, name in enumerate(names, 1)}
    allowed = np.zeros((len(names) + 1, len(names) + 1), bool)

    def allow(before: list[int], after: list[int]) -> None:
        allowed[np.ix_(before, after)] = True

    def then(first: _Part, second: _Part) -> _Part:
        allow(first.ends, second.starts)
        return _Part(
            first.holds + second.holds,
            first.starts + second.starts * first.skippable,
            second.ends + first.ends * second.skippable,
            first.skippable and second.skippable,
        )

    def visit(node: Tree, parts: list[_Part]) -> _Part:
        if node.operator is None:
            own = [] if node.activity is None else [code[node.activity]]
            return _Part(own, own, own, not own)
        if node.operator is Operator.SEQ:
            whole = parts[0]
            for part in parts[1:]:
                whole = then(whole, part)
            return whole
        if node.operator is Operator.LOOP:
            body, redo = parts
            again = then(redo, body)
            allow(body.ends + again.ends, again.starts)
            starts = body.starts + redo.starts * body.skippable
            return _Part(again.holds, starts, again.ends, body.skippable)
        if node.operator is Operator.AND:
            for one, other in permutations(parts, 2):
                allow(one.holds, other.holds)
        needed = all if node.operator is Operator.AND else any
        return _Part(
            [activity for part in parts for activity in part.holds],
            [activity for part in parts for activity in part.starts],
            [activity for part in parts for activity in part.ends],
            needed(part.skippable for part in parts),
        )

    root = tree.reduce(visit)
    allow([BOUNDARY], root.starts)
    allow(root.ends, [BOUNDARY])
    allowed[BOUNDARY, BOUNDARY] = root.skippable
    return allowed


def count_steps(activity: Ints, lengths: Ints, size: int) -> Ints:
    """How often each step is taken in traces laid end to end, over `size` activities."""
    events = np.insert(activity.astype(np.intp) + 1, lengths.cumsum() - lengths, BOUNDARY)
    return count_follows(events, size + 1)


def fitness(allowed: Bools, steps: Ints) -> float:
    """The share of the steps taken that are allowed. Without any, it is NaN."""
    return float(steps[allowed].sum() / steps.sum()) if steps.any() else np.nan


def precision(allowed: Bools, steps: Ints) -> float:
    """Of the steps allowed after an activity, the share ever taken, averaged over its uses.

    Activities that the model lacks play no part: they lower the fitness instead.
    """
    options = allowed.sum(axis=1)
    uses = steps.sum(axis=1) * (options > 0)
    taken = (allowed & (steps > 0)).sum(axis=1)
    return float(np.average(taken / options.clip(1), weights=uses)) if uses.any() else np.nan
