"""A process tree as a graph of activities and gateways."""

from dataclasses import dataclass, field

from .tree import Operator, Tree

START, END = 0, 1

_KINDS = {operator: 2 * i for i, operator in enumerate(Operator)}
"""The kind of each operator's split. Its join is the next number."""


@dataclass
class FlowGraph:
    """Nodes are numbers: `START`, `END`, then the rest."""

    activities: dict[str, int] = field(default_factory=dict)
    gateways: dict[int, list[int]] = field(default_factory=dict)
    """By kind."""
    edges: set[tuple[int, int]] = field(default_factory=set)
    adjacent: list[dict[int, list[int]]] = field(default_factory=list)
    """Per node, the gateways after it by kind, and those before it by `~kind`."""

    @property
    def size(self) -> int:
        return len(self.adjacent) + len(self.edges)


def flow_graph(tree: Tree) -> FlowGraph:
    """A node per activity, and a split and a join per operator. A silent step is just an edge."""
    graph = FlowGraph(adjacent=[{}, {}])

    def add_node() -> int:
        graph.adjacent.append({})
        return len(graph.adjacent) - 1

    def connect(source: int, parts: list[tuple[int, int] | None], target: int) -> None:
        stops = [source, *(node for part in parts if part for node in part), target]
        graph.edges.update(zip(stops[::2], stops[1::2], strict=True))

    def add(node: Tree, parts: list[tuple[int, int] | None]) -> tuple[int, int] | None:
        """The entry and the exit of the node's part of the graph."""
        if node.activity is not None:
            graph.activities[node.activity] = leaf = add_node()
            return leaf, leaf
        if node.operator is None:
            return None
        split, join = add_node(), add_node()
        graph.gateways.setdefault(_KINDS[node.operator], []).append(split)
        graph.gateways.setdefault(_KINDS[node.operator] + 1, []).append(join)
        if node.operator is Operator.SEQ:
            connect(split, parts, join)
        elif node.operator is Operator.LOOP:
            connect(split, parts[:1], join)
            connect(join, parts[1:], split)
        else:
            for part in parts:
                connect(split, [part], join)
        return split, join

    connect(START, [tree.reduce(add)], END)
    kind_of = {node: kind for kind, nodes in graph.gateways.items() for node in nodes}
    for source, target in sorted(graph.edges):
        if target in kind_of:
            graph.adjacent[source].setdefault(kind_of[target], []).append(target)
        if source in kind_of:
            graph.adjacent[target].setdefault(~kind_of[source], []).append(source)
    return graph
