"""Graph edit distance between the flow graphs of process trees."""

from collections.abc import Sequence
from heapq import heappop, heappush

import numpy as np

from ...base.arrays import Floats
from ...base.progress import report
from .flow import END, START, FlowGraph, flow_graph
from .pairs import among_distinct
from .tree import Tree


def ged(trees: Sequence[Tree]) -> Floats:
    """The nodes and edges to insert or delete to turn one tree's `flow_graph` into the other's.

    Activities match by name. Gateways of a kind match greedily, in both directions, and the
    smaller cost counts, so the value is never below the exact distance. It runs from 0 to the size
    of both graphs. Source: Dijkman, Dumas and García-Bañuelos, "Graph Matching Algorithms for
    Business Process TreeModel Similarity Search" (2009).
    """
    return among_distinct(trees, _all_pairs)


def _all_pairs(trees: list[Tree]) -> Floats:
    graphs = [flow_graph(tree) for tree in trees]
    costs = np.zeros((len(graphs), len(graphs)))
    for i, one in enumerate(graphs):
        report("Comparing trees", (i / len(graphs)) ** 2)
        costs[i, :i] = [_cost(one, other) for other in graphs[:i]]
    return costs + costs.T


def _cost(one: FlowGraph, other: FlowGraph) -> int:
    named = [(START, START), (END, END)]
    named += [
        (one.activities[a], other.activities[a])
        for a in one.activities.keys() & other.activities.keys()
    ]
    # Matching two gateways always saves their cost, so the scarcer side of each kind is used up.
    gateways = sum(
        min(len(nodes), len(other.gateways.get(kind, ()))) for kind, nodes in one.gateways.items()
    )
    edges = max(_kept_edges(one, other, named), _kept_edges(other, one, [(b, a) for a, b in named]))
    return one.size + other.size - 2 * (len(named) + gateways + edges)


def _kept_edges(one: FlowGraph, other: FlowGraph, named: list[tuple[int, int]]) -> int:
    """Keep matching the two gateways that keep the most edges. Ties go to the first in `one`."""
    partner = dict(named)
    taken = set(partner.values())
    gains: dict[tuple[int, int], int] = {}
    queue: list[tuple[int, int, int]] = []

    def offer_neighbours(a: int, b: int) -> None:
        theirs = other.adjacent[b]
        for side, ours in one.adjacent[a].items():
            if side in theirs:
                free = [y for y in theirs[side] if y not in taken]
                for x in ours:
                    if x not in partner:
                        for y in free:
                            gains[x, y] = gain = gains.get((x, y), 0) + 1
                            heappush(queue, (-gain, x, y))

    def match_all_that_gain() -> None:
        while queue:
            _, x, y = heappop(queue)
            if x not in partner and y not in taken:
                partner[x] = y
                taken.add(y)
                offer_neighbours(x, y)

    for a, b in named:
        offer_neighbours(a, b)
    match_all_that_gain()
    for kind, ours in one.gateways.items():
        theirs = (y for y in other.gateways.get(kind, ()) if y not in taken)
        for x, y in zip((x for x in ours if x not in partner), theirs, strict=False):
            queue.append((0, x, y))
            match_all_that_gain()
    return sum((partner.get(a), partner.get(b)) in other.edges for a, b in one.edges)
