"""What the Inductive Miner does with traces that have no cut."""

import numpy as np

from ...base.arrays import Bools, Ints
from .cuts import find_cut
from .graph import Graph
from .traces import BOUNDARY, break_before
from .tree import Operator

NO_TRACES: Ints = np.zeros(0, dtype=np.intp)


def fall_through(events: Ints, follows: Ints, graph: Graph) -> tuple[Operator, list[Ints]]:
    """An operator and its children's traces, by the first rule that applies. No trace is empty."""
    edges = follows > 0
    if activity := _once_per_trace(events, follows) or _concurrent(events, edges, graph):
        chosen = events == activity
        return Operator.AND, [events[chosen | (events == BOUNDARY)], events[~chosen]]

    restarts = edges[0][events[1:]] & (events[:-1] != BOUNDARY)
    for breaks in (restarts & edges[:, 0][events[:-1]], restarts):
        if breaks.any():
            return Operator.LOOP, [break_before(events, breaks), NO_TRACES]

    # The flower allows anything: its redo part has a trace for each activity alone.
    petals = np.zeros(2 * (len(follows) - 1), dtype=np.intp)
    petals[1::2] = np.arange(1, len(follows))
    return Operator.LOOP, [NO_TRACES, petals]


def _once_per_trace(events: Ints, follows: Ints) -> int | None:
    totals = follows.sum(axis=1)
    for activity in (totals == totals[BOUNDARY]).nonzero()[0][1:].tolist():
        alone = events[(events == activity) | (events == BOUNDARY)]
        if alone[1::2].all():
            return int(activity)
    return None


def _concurrent(events: Ints, edges: Bools, graph: Graph) -> int | None:
    """The first activity without which there is a cut."""
    shortcuts = _shortcuts(events, edges)
    for activity in range(1, len(edges)):
        if find_cut(graph.without(activity, shortcuts[activity])):
            return activity
    return None


def _shortcuts(events: Ints, edges: Bools) -> list[list[tuple[int, int]]]:
    """Per activity, the edges that removing it would add. One pass serves every candidate."""
    size = len(edges)
    runs = np.append(events[np.append(True, events[1:] != events[:-1])], BOUNDARY)
    bridges = runs[:-2] * size + runs[2:]
    # An edge from an activity to itself changes no cut.
    new = (~(edges | np.eye(size, dtype=bool))).ravel()[bridges].nonzero()[0]
    found: list[list[tuple[int, int]]] = [[] for _ in range(size)]
    for key in set((bridges[new] * size + runs[new + 1]).tolist()):
        found[key % size].append(divmod(key // size, size))
    return found
