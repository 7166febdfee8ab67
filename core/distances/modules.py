"""Distances between modules. Only comparable pairs have one, so Groups has to fill in the rest."""

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats
from ..clustering.sparse import Whole, sparse_groups
from ..modules.features import pair_features, plain_distances
from ..modules.items import Modules
from ..modules.pairs import Pairs, comparable_pairs
from ..settings import Settings
from ..words import count

FEWEST_SHARED = 2
# Two modules can agree on their shared tokens and still differ towards a third.
LEAST_APART = 1e-6


def matrix(modules: Modules, settings: Settings, key: str) -> Floats:
    """Incomparable pairs are as far apart as any pair, and at least as far as unrelated ones."""
    pairs, distances = _measured(modules, settings, key)
    unrelated = float(modules.marks.value.std()) * 2**0.5 if key == "l1" else 1.0
    far = max(distances.max(initial=0), unrelated)
    return _square(modules, pairs, np.maximum(distances, LEAST_APART * far), far)


def notes(modules: Modules, settings: Settings, key: str) -> tuple[str, ...]:
    graph, size, found = modules.graph, len(modules.numbers), _origin(modules, settings, key)
    possible = size * (size - 1) // 2
    if missing := possible - int(graph.pairs.among(modules.numbers).sum()):
        found.append(
            f"{missing:,} of {count(possible, 'pair')} of modules share too few "
            f"{modules.outcomes.takers} to have a distance. They count as being as far apart as "
            "any pair, so groups partly follow who took what. The verdict gives no credit for "
            "that: its shuffled data has the same gaps."
        )
    return tuple(found)


def comparable(modules: Modules) -> Bools:
    pairs = modules.graph.pairs.only(modules.graph.pairs.among(modules.numbers))
    return _square(modules, pairs, np.ones(len(pairs)), 0) > 0


def _square(modules: Modules, pairs: Pairs, values: Floats, otherwise: float) -> Floats:
    size, item = len(modules.numbers), np.zeros(pairs.modules, np.intp)
    item[modules.numbers] = np.arange(size)
    square = np.full((size, size), otherwise, float)
    a, b = item[pairs.a], item[pairs.b]
    square[a, b] = square[b, a] = values
    np.fill_diagonal(square, 0)
    return square


def listed(modules: Modules, settings: Settings, key: str) -> pd.DataFrame:
    """Every comparable pair of the whole table."""
    graph = modules.graph
    a, b = (pd.Categorical.from_codes(side, graph.ids) for side in (graph.pairs.a, graph.pairs.b))
    return pd.DataFrame({"a": a, "b": b, "distance": graph.distances(key, settings)})


def whole(modules: Modules, settings: Settings, key: str) -> Whole | None:
    """Groups for a table too large for a matrix, unless the user chose one part of it."""
    if modules.part is None or settings.part is not None:
        return None
    graph, pairs = modules.graph, modules.graph.pairs
    groups = graph.memo.get(
        ("groups", key, settings.features, settings.k),
        lambda: sparse_groups(
            pairs.modules, pairs.a, pairs.b, graph.distances(key, settings), settings.k
        ),
    )
    numbers = pd.arrays.IntegerArray(groups + 1, groups < 0)
    how = (
        f"So many modules are grouped by average linkage over their {len(pairs):,} comparable "
        "pairs, whatever the method. Groups with no such pair between them never merge. For a "
        f"verdict, figures or another method, choose one part, such as “{modules.part}”."
    )
    found = (*modules.table_notes, *_origin(modules, settings, key), how)
    return Whole(pd.DataFrame({"id": graph.ids, "group": numbers}), found)


def _origin(modules: Modules, settings: Settings, key: str) -> list[str]:
    if key != "learned":
        return []
    note = f"The distance was learned from {count(int(modules.graph.known.sum()), 'known pair')}."
    if settings.features == "all":
        note += " It counts who took both modules as well as their outcomes."
    return [note]


def _measured(modules: Modules, settings: Settings, key: str) -> tuple[Pairs, Floats]:
    graph = modules.graph
    inside = graph.pairs.among(modules.numbers)
    pairs, real = graph.pairs.only(inside), graph.distances(key, settings)[inside]
    if modules.resampled is None:
        return pairs, real
    if not modules.shuffled:
        pairs = comparable_pairs(modules.marks, FEWEST_SHARED)
        pairs = pairs.only(graph.pairs.find(pairs.a, pairs.b) >= 0)
    if key == "learned":
        distances = 1 - graph.model(settings).similarity(pair_features(modules.marks, pairs))
    else:
        distances = plain_distances(modules.marks, pairs, key)
    if modules.shuffled:
        # Shuffling moves comparable pairs towards the others, and any cohort would then beat it.
        # So each connected part keeps its real distances, in the order that shuffling gives them.
        part = pairs.components[pairs.a]
        distances[np.lexsort((distances, part))] = real[np.lexsort((real, part))]
    return pairs, distances
