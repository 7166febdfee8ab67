"""What is measured on a pair of modules. It uses shared tokens, and does not grow with them."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats, Ints
from .marks import Marks
from .pairs import Pairs
from .shared import Shared, shared_batches

STUDY, RESIDUAL, LEVEL, OVERLAP = "The study's", "Residual", "Level", "Overlap"


class Feature(NamedTuple):
    label: str
    family: str


_OF_TWO_SERIES = {
    "l1": "Mean gap",
    "l2": "Mean gap, with large ones weighing more",
    "cosine": "Outcomes in proportion",
    "pearson": "Correlation",
    "mean gap": "Gap between the two means",
    "spread gap": "Gap between the two spreads",
}
FEATURES = {
    **{key: Feature(text, STUDY) for key, text in _OF_TWO_SERIES.items()},
    "equal": Feature("Share of equal outcomes", STUDY),
    "spearman": Feature("Agreement on the ranking", STUDY),
    **{
        f"residual {key}": Feature(f"{text} (adjusted)", RESIDUAL)
        for key, text in _OF_TWO_SERIES.items()
    },
    "mean": Feature("How high the outcomes are", LEVEL),
    "spread": Feature("How far the outcomes spread", LEVEL),
    "jaccard": Feature("Share who took both", OVERLAP),
    "contained": Feature("Share of the smaller one who took both", OVERLAP),
}
COLUMN = {key: column for column, key in enumerate(FEATURES)}


def columns_of(*families: str) -> Ints:
    return np.flatnonzero([feature.family in families for feature in FEATURES.values()])


def pair_features(marks: Marks, pairs: Pairs) -> Floats:
    """A row per pair and a column for each of `FEATURES`."""
    table = np.empty((len(pairs), len(FEATURES)), np.float32)
    for batch in shared_batches(marks, pairs):
        x, y = batch.both(marks.value)
        ranks, other_ranks = batch.ranks(marks, 0), batch.ranks(marks, 1)
        rank_squares = batch.mean(ranks * ranks) * batch.mean(other_ranks * other_ranks)
        larger, smaller = (marks.sizes[side] for side in batch.modules)
        *gaps, mean, spread = _compare(batch, x, y)
        columns = [
            *gaps,
            batch.mean(x == y),
            _ratio(batch.mean(ranks * other_ranks), np.sqrt(rank_squares)),
            *_compare(batch, *batch.both(marks.residual))[:-2],
            mean,
            spread,
            batch.counts / (larger + smaller - batch.counts),
            batch.counts / smaller,
        ]
        table[batch.rows] = np.stack(columns, axis=1)
    return table


def plain_distances(marks: Marks, pairs: Pairs, key: str) -> Floats:
    """Per pair, the mean L1 for "l1", or 1 less Pearson's correlation for "correlation".

    Where one module gives all shared tokens the same outcome, the correlation counts as 0. It
    counts as 1 if the other gives them all that outcome too.
    """
    distances = np.empty(len(pairs))
    for batch in shared_batches(marks, pairs):
        l1, _, _, pearson, *_ = _compare(batch, *batch.both(marks.value))
        distances[batch.rows] = l1 if key == "l1" else (1 - pearson).round(12)
    return distances


def _compare(batch: Shared, x: Floats, y: Floats) -> list[Floats]:
    """In the order of `_OF_TWO_SERIES`, and then the mean and the spread of the two."""
    l1, mean_x, mean_y = batch.mean(np.abs(x - y)), batch.mean(x), batch.mean(y)
    xx, yy, xy = batch.mean(x * x), batch.mean(y * y), batch.mean(x * y)
    spread_x, spread_y = _spread(xx, mean_x), _spread(yy, mean_y)
    return [
        l1,
        np.sqrt(np.maximum(xx + yy - 2 * xy, 0)),
        _ratio(xy, np.sqrt(xx * yy)),
        np.where(l1 == 0, 1, _ratio(xy - mean_x * mean_y, spread_x * spread_y)),
        np.abs(mean_x - mean_y),
        np.abs(spread_x - spread_y),
        (mean_x + mean_y) / 2,
        (spread_x + spread_y) / 2,
    ]


def _spread(mean_square: Floats, mean: Floats) -> Floats:
    variance = mean_square - mean**2
    # Rounding would otherwise give a constant series a spread, and so a wild correlation.
    return np.sqrt(np.where(variance > 1e-13 * mean_square, variance, 0))


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return np.clip(top / np.where(bottom > 0, bottom, np.inf), -1, 1)
