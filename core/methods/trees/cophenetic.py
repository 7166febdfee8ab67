"""Cophenetic distances: how deep each pair of activities meets in two process trees.

Source: Sánchez-Charles, Carmona, Muntés-Mulero and Solé, "Clustering Software Developer
Repository Accesses with the Cophenetic Distance".
"""

from collections.abc import Sequence

import numpy as np

from ...base.arrays import Floats
from .pairs import PairMatrix, all_activities, among_distinct, shared_sums, spans
from .tree import Operator, Tree

# The study gives the first two steps. The rest are ours, to make optional and repeated parts show.
_STEP = 1.0
_CHOICE_STEP = 0.5
_OPTIONAL_STEP = 0.25
_BODY_STEP = 2.125
_REDO_STEP = 1.0625


def cophenetic(trees: Sequence[Tree]) -> Floats:
    """The sum over activities a <= b of |depth(a, b) in one tree - depth(a, b) in the other|.

    depth(a, b) is the behavioural depth of the deepest common ancestor (the study's figure 4), or
    0 if either is missing. The distance is 0 for equal trees and has no upper bound.
    """
    return among_distinct(trees, lambda distinct: _differences(distinct, plain=False)[0])


def cophenetic_plain(trees: Sequence[Tree]) -> Floats:
    """`cophenetic` with ordinary depth (the study's figure 3), which ignores the operators."""
    return among_distinct(trees, lambda distinct: _differences(distinct, plain=True)[0])


def cophenetic_scaled(trees: Sequence[Tree]) -> Floats:
    """`cophenetic` divided by the sum of both trees' depths (Bray-Curtis). This scaling is ours.

    It runs from 0 for equal trees to 1 for trees with no activity in common.
    """

    def measure(distinct: list[Tree]) -> Floats:
        difference, total = _differences(distinct, plain=False)
        return difference / np.where(total > 0, total, 1)

    return among_distinct(trees, measure)


def ancestor_depths(tree: Tree, *, plain: bool = False) -> PairMatrix:
    """For each pair of activities, the depth of their deepest common ancestor."""
    activities = tree.activities()
    # Depths are sixteenths, which single precision holds exactly.
    values = np.zeros((len(activities), len(activities)), dtype=np.float32)
    for (_, first, stop), depth in zip(spans(tree), _depths(tree, plain), strict=True):
        values[first:stop, first:stop] = depth
    return PairMatrix(activities, values)


def _differences(trees: Sequence[Tree], *, plain: bool) -> tuple[Floats, Floats]:
    """The sums of |x - y| and of x + y, using |x - y| = x + y - 2 min(x, y)."""
    matrices = (ancestor_depths(tree, plain=plain) for tree in trees)
    common = shared_sums(matrices, all_activities(trees), np.minimum)
    total = np.add.outer(common.diagonal(), common.diagonal())
    return total - 2 * common, total


def _depths(tree: Tree, plain: bool) -> list[float]:
    """The depth of each of `tree.nodes()`."""
    depths: list[float] = []
    # A node, its step, its parent, and whether it hangs below its earlier siblings instead.
    stack = [(tree, _STEP, -1, False)]
    while stack:
        node, step, parent, follows = stack.pop()
        above = max(depths[parent:]) if follows else depths[parent] if depths else 0
        if node.children:
            steps = [_STEP] * len(node.children) if plain else _steps(node)
            ordered = not plain and node.operator in (Operator.SEQ, Operator.LOOP)
            for child, child_step in zip(node.children[::-1], steps[::-1], strict=True):
                stack.append((child, child_step, len(depths), ordered))
        depths.append(above + step)
    return depths


def _steps(node: Tree) -> list[float]:
    if node.operator is Operator.LOOP:
        return [_BODY_STEP, _REDO_STEP]
    if node.operator is Operator.XOR:
        optional = any(child.silent for child in node.children)
        return [_OPTIONAL_STEP if optional else _CHOICE_STEP] * len(node.children)
    return [_STEP] * len(node.children)
