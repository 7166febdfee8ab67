"""Learning from known pairs alone, by bagging (Mordelet and Vert, 2014)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from .pairs import Pairs

BAGS = 16
BAG_ROWS = 1_000
FEWEST_DRAWN = 200
PENALTY = 1.0
NEWTON_STEPS = 7
LIMIT = 4.0
FOLDS = 5
PREDICTED_AT_ONCE = 10_000


@dataclass(frozen=True, eq=False)
class Model:
    """Logistic regressions, each of the known pairs against its own draw of the other pairs.

    Each feature may bend at its mean. That is as good as boosted trees with so few known pairs,
    and scores a million pairs in a moment.
    """

    columns: Ints
    centre: Floats
    scale: Floats
    weights: Floats
    """A column per bag."""

    def similarity(self, features: Floats) -> Floats:
        """Per pair, p: how likely it is to be similar, if similar pairs were half of all."""
        found = np.empty(len(features))
        for start in range(0, len(features), PREDICTED_AT_ONCE):
            rows = slice(start, start + PREDICTED_AT_ONCE)
            terms = _terms((features[rows, self.columns] - self.centre) / self.scale)
            found[rows] = _logistic(terms @ self.weights).mean(axis=1)
        return found


def train(features: Floats, known: Ints, others: Ints, columns: Ints) -> Model:
    """`known` and `others` are rows of `features`, and neither may be empty."""
    rng = np.random.default_rng(0)
    drawn = int(np.clip(2 * len(known), FEWEST_DRAWN, BAG_ROWS))
    negatives = features[rng.choice(others, (BAGS, drawn))][..., columns].astype(np.float64)
    centre, scale = negatives.mean(axis=(0, 1)), negatives.std(axis=(0, 1))
    scale[scale < 1e-9] = 1
    weights = []
    for negative in negatives:
        positive = features[rng.choice(known, min(len(known), BAG_ROWS), replace=False)][:, columns]
        terms = _terms((np.vstack([positive, negative]) - centre) / scale)
        weights.append(_fit(terms, np.arange(len(terms)) < len(positive)))
    return Model(columns, centre, scale, np.stack(weights, axis=1))


def known_sets(pairs: Pairs, known: Bools) -> tuple[Ints, Ints]:
    """Per module, its connected set of known pairs; and the sets that hold a known pair."""
    sets = pairs.only(known).components
    return sets, np.unique(sets[pairs.a[known]])


def folds(sets: Ints, telling: Ints, rng: np.random.Generator) -> Iterator[Bools]:
    """Per fold, the modules to hold out. Sets stay whole, and the `telling` ones spread evenly."""
    number = min(FOLDS, len(telling))
    fold = rng.integers(number, size=sets.max() + 1)
    fold[rng.permutation(telling)] = np.arange(len(telling)) % number
    return (fold[sets] == one for one in range(number))


def train_without(
    held_out: Bools, pairs: Pairs, features: Floats, known: Bools, columns: Ints
) -> Model | None:
    """A model that saw no pair of these modules, or `None` if that leaves nothing to learn from."""
    seen = ~(held_out[pairs.a] | held_out[pairs.b])
    positive, others = np.flatnonzero(seen & known), np.flatnonzero(seen & ~known)
    return train(features, positive, others, columns) if len(positive) and len(others) else None


def _terms(scores: Floats) -> Floats:
    scores = np.clip(scores, -LIMIT, LIMIT)
    return np.hstack([scores, np.abs(scores), np.ones((len(scores), 1))])


def _fit(terms: Floats, positive: Bools) -> Floats:
    """Ridge logistic regression by Newton's method, with both sides weighing the same."""
    importance = np.where(positive, 1, positive.sum() / (~positive).sum())
    weights, ridge = np.zeros(terms.shape[1]), PENALTY * np.eye(terms.shape[1])
    for _ in range(NEWTON_STEPS):
        p = _logistic(terms @ weights)
        slope = terms.T @ (importance * (p - positive)) + ridge @ weights
        weights -= np.linalg.solve((terms.T * (importance * p * (1 - p))) @ terms + ridge, slope)
    return weights


def _logistic(scores: Floats) -> Floats:
    p: Floats = 1 / (1 + np.exp(-np.clip(scores, -20, 20)))
    return p
