"""The outcomes that each pair has in common, lined up a batch of pairs at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.arrays import Floats, Ints, ranges
from ...base.progress import report
from .marks import Marks
from .pairs import Pairs

# Batches of this many entries stay in the processor's cache.
BATCH = 80_000
LOOKUP_CELLS = 16_000_000


@dataclass(frozen=True, eq=False)
class Shared:
    rows: Ints
    """Which pairs these are."""
    modules: tuple[Ints, Ints]
    counts: Ints
    starts: Ints
    entries: tuple[Ints, Ints]
    """For each side, an entry of the marks per shared token, pair after pair."""

    def mean(self, values: NDArray[Any]) -> Floats:
        """Per pair, the mean over its shared tokens."""
        means: Floats = np.add.reduceat(values, self.starts, dtype=np.float64) / self.counts
        return means

    def both(self, values: NDArray[Any]) -> tuple[Floats, Floats]:
        return values.take(self.entries[0]), values.take(self.entries[1])

    def ranks(self, marks: Marks, side: int) -> Floats:
        """Mid-ranks among the pair's shared tokens, centred on 0. Counting replaces sorting."""
        level, levels = marks.levels
        widths = levels[self.modules[side]]
        cells = np.repeat(np.cumsum(widths) - widths, self.counts) + level.take(self.entries[side])
        ties = np.bincount(cells, minlength=widths.sum())
        ranks: Floats = np.cumsum(ties) - ties / 2
        ranks -= np.repeat(self.starts + self.counts / 2, widths)
        return ranks.take(cells)


def shared_batches(marks: Marks, pairs: Pairs) -> Iterator[Shared]:
    """The smaller module of each pair looks its tokens up in a table of the larger one's."""
    sizes, bounds = marks.sizes, marks.bounds
    swap = sizes[pairs.a] < sizes[pairs.b]
    hosts, guests = np.where(swap, pairs.b, pairs.a), np.where(swap, pairs.a, pairs.b)
    order = np.argsort(hosts, kind="stable")
    hosts, guests = hosts[order], guests[order]
    work = np.cumsum(sizes[guests] + sizes[hosts])
    span = int(np.clip(LOOKUP_CELLS // marks.tokens, 1, marks.modules))
    lookup = np.zeros(span * marks.tokens, np.int32)
    start = 0
    while start < len(order):
        report("Comparing outcomes", start / len(order))
        first = hosts[start]
        end = min(work.searchsorted(work[start] + BATCH), hosts.searchsorted(first + span))
        rows, host, guest = order[start:end], hosts[start:end], guests[start:end]
        own = np.arange(bounds[first], bounds[host[-1] + 1])
        cells = (marks.module[own] - first) * marks.tokens + marks.token[own]
        lookup[cells] = own + 1
        lengths = sizes[guest]
        right = ranges(bounds[guest], lengths)
        wanted = np.repeat((host - first) * marks.tokens, lengths) + marks.token.take(right)
        left = lookup.take(wanted)
        lookup[cells] = 0
        found, counts = left > 0, pairs.shared[rows]
        entries = left[found].astype(np.intp) - 1, right[found]
        yield Shared(rows, (host, guest), counts, np.cumsum(counts) - counts, entries)
        start = end
