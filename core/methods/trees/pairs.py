"""Trees as activity-by-activity matrices, and comparing many such matrices at once."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Floats, Ints
from ...base.progress import tracked
from .tree import Tree

# So few rows stay in the processor's cache, and a count over them fits in a byte.
_BLOCK = 64


class PairMatrix(NamedTuple):
    """A value for each pair of one tree's activities. 0 is kept for a missing activity."""

    activities: tuple[str, ...]
    values: NDArray[Any]

    def over(self, activities: Sequence[str]) -> NDArray[Any]:
        """The values with the rows and columns of `activities`, which the tree need not have."""
        position = {name: i for i, name in enumerate(self.activities)}
        order = [position.get(name, -1) for name in activities]
        return np.pad(self.values, (0, 1))[np.ix_(order, order)]


def spans(tree: Tree) -> list[tuple[Tree, int, int]]:
    """Each of `tree.nodes()` with the range of `tree.activities()` that lies under it."""
    names = tree.activities()
    if len(set(names)) < len(names):
        raise ValueError("Trees are compared by activity, so none may occur twice in a tree.")
    found = []
    first = len(names)
    stops: list[int] = []
    for node in reversed(list(tree.nodes())):
        if node.children:
            # The stop of the last child, which was met first, stays as the node's own.
            del stops[len(stops) - len(node.children) + 1 :]
        else:
            stops.append(first)
            first -= node.activity is not None
        found.append((node, first, stops[-1]))
    return found[::-1]


def among_distinct(trees: Sequence[Tree], measure: Callable[[list[Tree]], Floats]) -> Floats:
    """The matrix of `measure`, computed once for each distinct tree."""
    number = {tree: i for i, tree in enumerate(dict.fromkeys(trees))}
    rows = np.array([number[tree] for tree in trees], dtype=np.intp)
    return measure(list(number))[np.ix_(rows, rows)]


def shared_sums(
    matrices: Iterable[PairMatrix], activities: Sequence[str], combine: np.ufunc
) -> Floats:
    """For every two matrices, the sum of `combine` over the pairs a <= b that both have.

    `activities` lists all their activities, and `combine(x, 0)` must be 0. A tree seldom has most
    of the activities, so visiting only its own pairs saves most of the work.
    """
    code = {name: i for i, name in enumerate(activities)}
    vectors = [_vector(matrix, code) for matrix in matrices]
    sums = np.zeros((len(vectors), len(vectors)))
    if not vectors:
        return sums
    used = np.zeros(len(code) ** 2, dtype=bool)
    for cells, _ in vectors:
        used[cells] = True
    row_of = used.cumsum() - 1
    table = np.zeros((used.sum(), len(vectors)), dtype=vectors[0][1].dtype)
    for i, (cells, values) in enumerate(tracked(vectors, "Comparing trees")):
        rows = row_of[cells]
        table[rows, i] = values
        for start in range(0, len(rows), _BLOCK):
            block = np.s_[start : start + _BLOCK]
            scores = combine(table[rows[block], : i + 1], values[block, None])
            sums[i, : i + 1] += scores.view(table.dtype).sum(axis=0, dtype=table.dtype)
    return sums + np.tril(sums, -1).T


def all_activities(trees: Iterable[Tree]) -> list[str]:
    return sorted({name for tree in trees for name in tree.activities()})


def _vector(matrix: PairMatrix, code: dict[str, int]) -> tuple[Ints, NDArray[Any]]:
    codes = np.array([code[name] for name in matrix.activities], dtype=np.int32)
    upper = codes[:, None] <= codes
    return (codes[:, None] * len(code) + codes)[upper], matrix.values[upper]
