"""The four cuts of the Inductive Miner. Each gives groups of activities; one group is no cut."""

from typing import NamedTuple

from .graph import Graph, components, members, neighbours, reach
from .tree import Operator


class Cut(NamedTuple):
    operator: Operator
    groups: list[int]


def find_cut(graph: Graph) -> Cut | None:
    for operator, find_groups in _CUTS:
        if len(groups := find_groups(graph)) > 1:
            return Cut(operator, groups)
    return None


def _choice(graph: Graph) -> list[int]:
    return components(graph.nodes, graph.after, graph.before)


def _sequence(graph: Graph) -> list[int]:
    """Two activities share a stage when each reaches the other, or neither does."""
    same_stage = [0] * len(graph.after)
    reached = same_stage.copy()
    waiting = graph.nodes
    while waiting:
        seed = waiting & -waiting
        later = reach(seed, graph.nodes, graph.after)
        earlier = reach(seed, graph.nodes, graph.before)
        if later == earlier:
            return []
        for node in members(later & earlier):
            same_stage[node] = ~(later ^ earlier)
            reached[node] = later.bit_count()
        waiting &= ~(later & earlier)
    stages = components(graph.nodes, same_stage)
    stages.sort(key=lambda stage: -reached[stage.bit_length() - 1])
    return _merge_skipped_together(stages, graph) if len(stages) > 1 else []


def _merge_skipped_together(stages: list[int], graph: Graph) -> list[int]:
    """The strict cut: an optional stage takes in the neighbours that only occur with it."""
    # The boundary stands before the first stage as a source, and after the last as a target.
    first_source, last_target = [], []
    for stage in stages:
        sources, targets = neighbours(stage, graph.before), neighbours(stage, graph.after)
        entered_from = (i for i, other in enumerate(stages) if other & sources)
        left_for = (i for i, other in enumerate(stages) if other & targets)
        first_source.append(-1 if sources & 1 else min(entered_from, default=len(stages)))
        last_target.append(len(stages) if targets & 1 else max(left_for, default=-1))

    merged = stages.copy()
    for pivot in range(len(merged)):
        if not _can_skip(pivot, merged, graph):
            continue
        low = high = pivot
        while low > 0 and last_target[low - 1] <= pivot:
            low -= 1
        while high + 1 < len(merged) and first_source[high + 1] >= pivot:
            high += 1
        together = sum(merged[low : high + 1])
        merged[low : high + 1] = [0] * (high + 1 - low)
        merged[pivot] = together
    return [stage for stage in merged if stage]


def _can_skip(pivot: int, stages: list[int], graph: Graph) -> bool:
    earlier, later = sum(stages[:pivot]), sum(stages[pivot + 1 :])
    return bool(
        earlier & graph.ends or later & graph.starts or later & neighbours(earlier, graph.after)
    )


def _parallel(graph: Graph) -> list[int]:
    """Groups follow each other both ways in every pair, and each has a start and an end."""
    not_both_ways = [~(out & into) for out, into in zip(graph.after, graph.before, strict=True)]
    groups: list[int] = []
    pending = 0
    for part in sorted(components(graph.nodes, not_both_ways), key=int.bit_count):
        pending |= part
        if pending & graph.starts and pending & graph.ends:
            groups.append(pending)
            pending = 0
        elif groups:
            groups[-1] |= pending
            pending = 0
    return groups


def _loop(graph: Graph) -> list[int]:
    """A redo part is entered from all ends and only from them, and likewise leads to the starts."""
    starts, ends = graph.starts, graph.ends
    rim = starts | ends
    redo = 0
    for part in components(graph.nodes & ~rim, graph.after, graph.before):
        if all(
            graph.before[node] & rim in (0, ends) and graph.after[node] & rim in (0, starts)
            for node in members(part)
        ):
            redo |= part
    return [graph.nodes ^ redo, redo] if redo else []


_CUTS = (
    (Operator.XOR, _choice),
    (Operator.SEQ, _sequence),
    (Operator.AND, _parallel),
    (Operator.LOOP, _loop),
)
