"""Parts of a large table that are small enough to draw."""

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from .graph import Graph

MAX_DRAWN = 2_000
FEWEST = 3
# An attribute whose values are rarer than this, such as a name, would give a part for each module.
USUAL_SIZE = 20


def drawable_parts(graph: Graph) -> dict[str, Ints]:
    """The module numbers of each part, largest first. There are none if everything fits."""
    pairs = graph.pairs
    if np.count_nonzero(pairs.partners) <= MAX_DRAWN:
        return {}
    parts = _connected(graph)
    for name, values in graph.outcomes.attributes.items():
        codes, words = pd.factorize(values)
        sizes = np.bincount(codes[codes >= 0])
        if len(sizes) > 1 and np.median(sizes) >= USUAL_SIZE:
            inside = pairs.only(codes[pairs.a] == codes[pairs.b]).partners > 0
            for code, members in _members(np.where(inside, codes, -1)).items():
                if len(members) <= MAX_DRAWN:
                    parts[f"{name}: {words[code]}"] = members
    return dict(sorted(parts.items(), key=lambda part: -len(part[1])))


def _connected(graph: Graph) -> dict[str, Ints]:
    from scipy.sparse.csgraph import breadth_first_order

    parts = {}
    components = sorted(_members(graph.pairs.components).values(), key=len, reverse=True)
    for number, members in enumerate(components, 1):
        if len(members) <= MAX_DRAWN:
            parts[f"Connected part {number}"] = members
            continue
        # A walk through the graph keeps comparable modules in the same piece where it can.
        order = breadth_first_order(graph.pairs.links, members[0], return_predecessors=False)
        pieces = np.array_split(order, -(-len(order) // MAX_DRAWN))
        for piece, own in enumerate(pieces, 1):
            parts[f"Connected part {number}, piece {piece} of {len(pieces)}"] = np.sort(own)
    return parts


def _members(codes: Ints) -> dict[int, Ints]:
    order = np.argsort(codes, kind="stable")
    values, starts = np.unique(codes[order], return_index=True)
    found = zip(values.tolist(), np.split(order, starts[1:]), strict=True)
    return {code: members for code, members in found if code >= 0 and len(members) >= FEWEST}
