"""The comparable pairs of modules: those with enough tokens in common."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...base.arrays import Bools, Ints
from ...base.errors import InputError
from ...base.memo import lazy
from ...base.progress import tracked
from .marks import Marks

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BLOCK = 1_000
MAX_PAIRS = 10_000_000


@dataclass(frozen=True, eq=False)
class Pairs:
    """Module numbers with a < b, in order of a and then b."""

    modules: int
    a: Ints
    b: Ints
    shared: Ints

    def __len__(self) -> int:
        return len(self.a)

    def only(self, kept: Bools | Ints) -> "Pairs":
        return Pairs(self.modules, self.a[kept], self.b[kept], self.shared[kept])

    def among(self, numbers: Ints) -> Bools:
        """Per pair, whether both of its modules are among these."""
        chosen = np.zeros(self.modules, bool)
        chosen[numbers] = True
        return chosen[self.a] & chosen[self.b]

    def find(self, a: Ints, b: Ints) -> Ints:
        """The row of each of these pairs, in either order, or -1 if it is not comparable."""
        wanted = np.minimum(a, b).astype(np.int64) * self.modules + np.maximum(a, b)
        rows = np.searchsorted(self._keys[:-1], wanted)
        return np.where(self._keys[rows] == wanted, rows, -1)

    @lazy
    def _keys(self) -> Ints:
        return np.append(self.a.astype(np.int64) * self.modules + self.b, -1)

    @lazy
    def partners(self) -> Ints:
        """Per module, how many it is comparable with."""
        return np.bincount(np.concatenate([self.a, self.b]), minlength=self.modules)

    @lazy
    def links(self) -> "csr_array":
        """Each pair in both directions, holding its row plus one."""
        from scipy.sparse import csr_array

        shape = self.modules, self.modules
        upper = csr_array((np.arange(1, len(self) + 1), (self.a, self.b)), shape)
        return upper + upper.T

    @lazy
    def components(self) -> Ints:
        """Per module, a number that it shares with all that a chain of these pairs leads to."""
        from scipy.sparse.csgraph import connected_components

        numbers: Ints = connected_components(self.links, directed=False)[1]
        return numbers


def comparable_pairs(marks: Marks, min_shared: int) -> Pairs:
    """Counted a block of modules at a time, since far more pairs share only a token or two."""
    from scipy.sparse import csr_array

    taken = csr_array(
        (np.ones(len(marks.token), np.int32), marks.token, marks.bounds),
        (marks.modules, marks.tokens),
    )
    takers, blocks, total = taken.T.tocsr(), [], 0
    for start in tracked(range(0, marks.modules, BLOCK), "Finding comparable modules"):
        counts = (taken[start : start + BLOCK] @ takers).tocoo()
        kept = (counts.data >= min_shared) & (counts.row + start < counts.col)
        a, b = counts.row[kept].astype(np.int64) + start, counts.col[kept]
        blocks.append(np.stack([a, b, counts.data[kept]])[:, np.argsort(a * marks.modules + b)])
        if (total := total + len(a)) > MAX_PAIRS:
            raise InputError(
                f"Over {MAX_PAIRS:,} pairs of modules are comparable, which is the limit. "
                "Raise the minimum that two must have in common, or load fewer modules.",
                setting="min_shared",
            )
    return Pairs(marks.modules, *np.concatenate(blocks, axis=1))
