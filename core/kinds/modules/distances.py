"""Distances between modules. Only comparable pairs have one, so Groups has to fill in the rest."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.words import count
from ...methods.clustering.space import Space
from ...methods.clustering.sparse import sparse_groups
from ...methods.distance import Distance
from ...model.items import Whole
from ...model.settings import Settings
from .features import pair_features, plain_distances
from .items import Modules
from .pairs import Pairs, comparable_pairs

FEWEST_SHARED = 2
# Two modules can agree on their shared tokens and still differ towards a third.
LEAST_APART = 1e-6


def _space(modules: Modules, settings: Settings, key: str) -> Space:
    """Incomparable pairs are as far apart as any pair, and at least as far as unrelated ones."""
    pairs, distances = _measured(modules, settings, key)
    unrelated = float(modules.marks.value.std()) * 2**0.5 if key == "l1" else 1.0
    far = max(distances.max(initial=0), unrelated)
    return Space(
        _square(modules, pairs, np.maximum(distances, LEAST_APART * far), far),
        measured=_square(modules, pairs, np.ones(len(pairs)), 0) > 0,
        learned_from=settings.similar_by * (key == "learned"),
    )


def _notes(modules: Modules, settings: Settings, key: str) -> tuple[str, ...]:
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


def _square(modules: Modules, pairs: Pairs, values: Floats, otherwise: float) -> Floats:
    size, item = len(modules.numbers), np.zeros(pairs.modules, np.intp)
    item[modules.numbers] = np.arange(size)
    square = np.full((size, size), otherwise, float)
    a, b = item[pairs.a], item[pairs.b]
    square[a, b] = square[b, a] = values
    np.fill_diagonal(square, 0)
    return square


def listed_pairs(modules: Modules, settings: Settings) -> pd.DataFrame:
    """Every comparable pair of the whole table."""
    graph = modules.graph
    a, b = (pd.Categorical.from_codes(side, graph.ids) for side in (graph.pairs.a, graph.pairs.b))
    return pd.DataFrame({"a": a, "b": b, "distance": graph.distances(settings.distance, settings)})


def whole_groups(modules: Modules, settings: Settings) -> Whole:
    """For a table too large for a matrix."""
    graph, pairs, key = modules.graph, modules.graph.pairs, settings.distance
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
    if settings.k and settings.k != groups.max() + 1:
        found += (f"The comparable pairs allow no fewer than {count(groups.max() + 1, 'group')}.",)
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
    if not modules.is_shuffled:
        pairs = comparable_pairs(modules.marks, FEWEST_SHARED)
        pairs = pairs.only(graph.pairs.find(pairs.a, pairs.b) >= 0)
    if key == "learned":
        distances = 1 - graph.model(settings).similarity(pair_features(modules.marks, pairs))
    else:
        distances = plain_distances(modules.marks, pairs, key)
    if modules.is_shuffled:
        # Shuffling moves comparable pairs towards the others, and any cohort would then beat it.
        # So each connected part keeps its real distances, in the order that shuffling gives them.
        part = pairs.components[pairs.a]
        distances[np.lexsort((distances, part))] = real[np.lexsort((real, part))]
    return pairs, distances


def _distance(key: str, label: str, help: str, **more: Any) -> Distance:
    return Distance(key, label, help, partial(_space, key=key), partial(_notes, key=key), **more)


BETWEEN_MODULES = (
    _distance(
        "learned",
        "Learned",
        "Learns from the known pairs what similar modules have in common.",
        unmet=lambda items: items.graph.unlearnable,
    ),
    _distance(
        "correlation", "Correlation", "Asks whether those who do well in one also do in the other."
    ),
    _distance("l1", "Mean gap (L1)", "The mean gap in outcome among those who took both."),
)
