"""Modules that are far from those they are known to resemble."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...base.progress import tracked
from ...kinds.modules.features import COLUMN
from ...kinds.modules.graph import Graph
from ...kinds.modules.learning import folds, known_sets, one_thread, train_without
from ...kinds.modules.marks import mean_by

COLUMNS = (
    "module",
    "score",
    "distance",
    "usual distance",
    "known partners",
    "farthest partner",
    "in common",
    "mean gap",
    "usual gap",
    "correlation",
    "usual correlation",
    "correlation with all",
    "mean outcome",
    "partners' mean outcome",
)


def anomalies(graph: Graph, columns: Ints) -> pd.DataFrame:
    """A row per module with a comparable known partner, the most unusual first.

    `distance`, `mean gap` and `correlation` are means over its known partners, and the usual ones
    are medians over all known pairs. `score` is the distance, discounted by up to half for a
    partner that is far from its own other partners too. Between two that have only each other,
    the one that correlates less with all comparable modules comes first.
    """
    rows, own, other, distance = _held_out_distances(graph, columns)
    if not len(rows):
        return pd.DataFrame(columns=list(COLUMNS))
    pairs, size, usual = graph.pairs, graph.pairs.modules, float(np.median(distance))
    others = np.bincount(other, minlength=size)[other] - 1
    rest = np.bincount(other, distance, size)[other] - distance
    suspicion = np.where(others > 0, rest / np.maximum(others, 1), usual)
    gap, pearson = graph.features[:, COLUMN["l1"]], graph.features[:, COLUMN["pearson"]]
    with_all = mean_by(np.concatenate([pairs.a, pairs.b]), np.tile(pearson, 2), size)
    means = mean_by(graph.marks.module, graph.marks.value)

    by_distance = np.lexsort((-distance, own))
    modules, first, partners = np.unique(own[by_distance], return_index=True, return_counts=True)
    farthest = by_distance[first]

    def over_partners(values: Floats) -> Floats:
        return mean_by(own, values)[modules]

    figures = (
        graph.ids[modules],
        over_partners(distance * (1 - suspicion / 2)).round(9),
        over_partners(distance),
        usual,
        partners,
        graph.ids[other[farthest]],
        pairs.shared[rows[farthest]],
        over_partners(gap[rows]),
        float(np.median(gap[rows])),
        over_partners(pearson[rows]),
        float(np.median(pearson[rows])),
        with_all[modules],
        means[modules],
        over_partners(means[other]),
    )
    return pd.DataFrame(dict(zip(COLUMNS, figures, strict=True))).sort_values(
        ["score", "correlation with all"], ascending=[False, True], ignore_index=True
    )


def stands_out(table: pd.DataFrame) -> bool:
    """Whether the first is more likely than not unlike its partners, and far from the rest."""
    if table.empty:
        return False
    low, high = table["score"][1:].quantile([0.25, 0.75]).fillna(0)
    return bool(table["score"].iloc[0] >= max(0.5, high + 3 * (high - low)))


@one_thread()
def _held_out_distances(graph: Graph, columns: Ints) -> tuple[Ints, Ints, Ints, Floats]:
    """Each known pair from each end: its row, that module, the partner, and their distance."""
    pairs, known = graph.pairs, np.flatnonzero(graph.known)
    rows = np.tile(known, 2)
    own = np.concatenate([pairs.a[known], pairs.b[known]])
    distance = np.full(len(rows), np.nan)
    sets, paired_sets = known_sets(pairs, graph.known)
    if len(paired_sets) < 2:
        # Holding out the only set would leave nothing to learn from.
        sets, paired_sets = np.arange(pairs.modules), np.unique(own)
    splits = list(folds(sets, paired_sets, np.random.default_rng(0))) if len(known) else []
    for held in tracked(splits, "Looking for anomalies"):
        if model := train_without(held, pairs, graph.features, graph.known, columns):
            distance[held[own]] = 1 - model.similarity(graph.features[rows[held[own]]])
    judged = ~np.isnan(distance)
    return rows[judged], own[judged], np.roll(own, len(known))[judged], distance[judged]
