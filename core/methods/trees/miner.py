"""The Inductive Miner infrequent (Leemans, Fahland and van der Aalst, 2013).

Wherever the paper leaves a choice, this makes the one that pm4py makes.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...base.arrays import Ints
from .cuts import find_cut
from .fallthroughs import fall_through
from .graph import Graph, frequent_edges
from .traces import BOUNDARY, count_follows, drop_empty, split
from .tree import SILENT, Operator, Tree, simplified


class _Sublog(NamedTuple):
    events: Ints
    names: Sequence[str]
    """Indexed by code. The boundary has an entry too."""


class _Join(NamedTuple):
    """Put the last `arity` finished trees under `operator`."""

    operator: Operator
    arity: int


_Task = _Sublog | _Join | Tree


def mine(activity: Ints, lengths: Ints, names: Sequence[str], noise: float) -> Tree:
    """The tree of traces laid end to end in `activity`, as indices into the sorted `names`."""
    events = np.insert(activity.astype(np.intp) + 1, lengths.cumsum() - lengths, BOUNDARY)
    tasks: list[_Task] = [_Sublog(events, ["", *names])]
    finished: list[Tree] = []
    while tasks:
        task = tasks.pop()
        if isinstance(task, _Sublog):
            tasks.extend(reversed(_plan(task, noise)))
        elif isinstance(task, _Join):
            finished[-task.arity :] = [simplified(task.operator, finished[-task.arity :])]
        else:
            finished.append(task)
    return finished[0]


def _plan(sublog: _Sublog, noise: float) -> list[_Task]:
    """The sublog's tree in postfix order, with smaller sublogs for the parts still unknown."""
    events, names = sublog
    totals = np.bincount(events)
    used = totals.nonzero()[0]
    if len(used) < 2:
        return [SILENT]
    if len(used) < len(totals):
        # Renumbering keeps the graph as small as the sublog.
        events = ((totals > 0).cumsum() - 1)[events]
    names = [names[code] for code in used.tolist()]

    follows = count_follows(events, len(names))
    empty = int(follows[BOUNDARY, BOUNDARY])
    follows[BOUNDARY, BOUNDARY] = 0
    tasks: list[_Task]
    if len(names) == 2:
        leaf = Tree(activity=names[1])
        tasks = [Tree(Operator.LOOP, (leaf, SILENT)) if follows[1, 1] else leaf]
    else:
        operator, parts = _divide(drop_empty(events) if empty else events, follows, noise)
        tasks = [*(_Sublog(part, names) for part in parts), _Join(operator, len(parts))]
    if empty > noise * int(totals[BOUNDARY]):
        tasks += [SILENT, _Join(Operator.XOR, 2)]
    return tasks


def _divide(events: Ints, follows: Ints, noise: float) -> tuple[Operator, list[Ints]]:
    graph = Graph.of(follows > 0)
    if cut := find_cut(graph):
        return cut.operator, split(events, len(follows), cut, exact=True)
    if cut := find_cut(Graph.of(frequent_edges(follows, noise))):
        return cut.operator, split(events, len(follows), cut, exact=False)
    return fall_through(events, follows, graph)
