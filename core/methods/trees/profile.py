"""The distance between behavioural profiles: which activities two trees relate differently."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from ...base.arrays import Bools, Floats
from .pairs import PairMatrix, all_activities, among_distinct, shared_sums, spans
from .tree import Operator, Tree


class Relation(IntEnum):
    """How the activity of a row stands to the activity of a column."""

    MISSING = 0
    EXCLUSIVE = 1
    INTERLEAVED = 2
    BEFORE = 3
    AFTER = 4


def profile(trees: Sequence[Tree]) -> Floats:
    """The number of cells in which two trees' matrices of `relations` differ.

    It runs from 0 to the square of the number of activities in either tree. Source: Weidlich,
    Mendling and Weske, "Efficient Consistency Measurement Based on Behavioral Profiles of Process
    Models" (2011).
    """
    return among_distinct(trees, _differing_cells)


def relations(tree: Tree) -> PairMatrix:
    """The `Relation` of each pair. An activity interleaves with itself only if it can repeat."""
    activities = tree.activities()
    # Leaves are in order from left to right, so whatever no other operator claims is in sequence.
    values = np.where(np.tri(len(activities)), Relation.AFTER, Relation.BEFORE).astype(np.uint8)
    in_order = values.copy()
    loop_stop = 0
    for node, first, stop in spans(tree):
        if stop <= loop_stop:
            continue
        block = np.s_[first:stop, first:stop]
        if node.operator is Operator.SEQ:
            values[block] = in_order[block]
        elif node.operator in (Operator.AND, Operator.LOOP):
            values[block] = Relation.INTERLEAVED
        else:
            values[block] = Relation.EXCLUSIVE
        if node.operator is Operator.LOOP:
            loop_stop = stop
    return PairMatrix(activities, values)


def _differing_cells(trees: list[Tree]) -> Floats:
    activities = all_activities(trees)
    matrices = [relations(tree) for tree in trees]
    column = {name: i for i, name in enumerate(activities)}
    with_itself = np.zeros((len(trees), len(activities)), dtype=np.uint8)
    for row, matrix in zip(with_itself, matrices, strict=True):
        row[[column[name] for name in matrix.activities]] = matrix.values.diagonal()
    shared = _both(with_itself != Relation.MISSING)
    equal_diagonal = sum(_both(with_itself == r) for r in Relation if r is not Relation.MISSING)
    # A cell off the diagonal agrees exactly when its mirror image does.
    equal = 2 * shared_sums(matrices, activities, np.equal) - equal_diagonal
    in_either: Floats = np.add.outer(shared.diagonal() ** 2, shared.diagonal() ** 2) - shared**2
    return in_either - equal


def _both(has: Bools) -> Floats:
    counts = has.astype(np.float64)
    return counts @ counts.T
