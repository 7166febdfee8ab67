"""The directly-follows graph, with sets of activities as the bits of an integer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...base.arrays import Bools, Ints


class Graph(NamedTuple):
    """Node 0 is the boundary between traces: it precedes the starts and follows the ends.

    Edges to anything outside `nodes` do not count, so removing a node is cheap.
    """

    nodes: int
    after: list[int]
    before: list[int]

    @classmethod
    def of(cls, edges: Bools) -> "Graph":
        after, before = _rows(edges), _rows(edges.T)
        linked = 0
        for neighbours in after + before:
            linked |= neighbours
        return cls(linked & ~1, after, before)

    @property
    def starts(self) -> int:
        return self.after[0] & self.nodes

    @property
    def ends(self) -> int:
        return self.before[0] & self.nodes

    def without(self, node: int, shortcuts: Iterable[tuple[int, int]]) -> "Graph":
        """The graph less `node`, plus the edges that bridge the gaps it leaves."""
        after, before = self.after.copy(), self.before.copy()
        for source, target in shortcuts:
            after[source] |= 1 << target
            before[target] |= 1 << source
        return Graph(self.nodes & ~(1 << node), after, before)


def frequent_edges(follows: Ints, noise: float) -> Bools:
    """The edges that outweigh `noise` times the strongest from their source. Ends always stay."""
    threshold = noise * follows.max(axis=1, keepdims=True)
    kept: Bools = follows > threshold
    kept[0] = follows[0] >= max(threshold[0, 0], 1)
    kept[:, 0] = follows[:, 0] > 0
    return kept


def members(nodes: int) -> Iterator[int]:
    while nodes:
        lowest = nodes & -nodes
        yield lowest.bit_length() - 1
        nodes ^= lowest


def neighbours(nodes: int, edges: Sequence[int]) -> int:
    found = 0
    for node in members(nodes):
        found |= edges[node]
    return found


def reach(seeds: int, within: int, edges: Sequence[int], more_edges: Sequence[int] = ()) -> int:
    """The seeds, and whatever they lead to without leaving `within`."""
    unseen = within & ~seeds
    waiting = seeds
    while waiting and unseen:
        node = waiting.bit_length() - 1
        found = (edges[node] | more_edges[node] if more_edges else edges[node]) & unseen
        unseen ^= found
        waiting ^= found | 1 << node
    return within ^ unseen


def components(nodes: int, edges: Sequence[int], more_edges: Sequence[int] = ()) -> list[int]:
    """The connected parts of `nodes` under symmetric edges, in order of their first member."""
    parts = []
    while nodes:
        parts.append(reach(nodes & -nodes, nodes, edges, more_edges))
        nodes ^= parts[-1]
    return parts


def _rows(matrix: Bools) -> list[int]:
    packed = np.packbits(matrix, axis=1, bitorder="little")
    data, width = packed.tobytes(), packed.shape[1]
    return [int.from_bytes(data[i : i + width], "little") for i in range(0, len(data), width)]
