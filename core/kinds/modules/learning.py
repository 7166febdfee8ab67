"""Learning from known pairs alone, by bagging (Mordelet and Vert, 2014)."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from .pairs import Pairs

BAGS = 16
BAG_ROWS = 1_000
FEWEST_DRAWN = 200
QUANTILES = np.linspace(0, 1, 17)
MIXES = 32
FOLDS = 5
PREDICTED_AT_ONCE = 4_000


@dataclass(frozen=True, eq=False)
class PairClassifier:
    """Logistic regressions, each of the known pairs against its own draw of the other pairs.

    Features enter by their rank among the training pairs, so that wild values count for little.
    Each may bend at its median, and fixed random mixes of them let them act together. Unlike a
    forest, this scores a million pairs in a moment.
    """

    columns: Ints
    knots: Floats
    """A row per feature, with its values at `QUANTILES`."""
    weights: Floats
    """A column per bag."""

    def similarity(self, features: Floats) -> Floats:
        """Per pair, p: how likely it is to be similar, if similar pairs were half of all."""
        from scipy.special import expit

        found = np.empty(len(features))
        for start in range(0, len(features), PREDICTED_AT_ONCE):
            rows = slice(start, start + PREDICTED_AT_ONCE)
            terms = _terms(features[rows, self.columns], self.knots)
            found[rows] = expit(terms @ self.weights).mean(axis=1)
        return found


@contextmanager
def one_thread() -> Iterator[None]:
    """On many small matrices, threads spend their time waiting for each other."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        yield


def train(features: Floats, known: Ints, others: Ints, columns: Ints) -> PairClassifier:
    """`known` and `others` are rows of `features`, and neither may be empty."""
    rng = np.random.default_rng(0)
    taken, drawn = min(len(known), BAG_ROWS), int(np.clip(2 * len(known), FEWEST_DRAWN, BAG_ROWS))
    bags = [
        np.append(rng.choice(known, taken, replace=False), rng.choice(others, drawn))
        for _ in range(BAGS)
    ]
    rows, places = np.unique(bags, return_inverse=True)
    values, places = features[rows][:, columns], places.reshape(BAGS, -1)
    knots = np.quantile(values[places.ravel()], QUANTILES, axis=0).T
    terms, positive = _terms(values, knots), np.arange(taken + drawn) < taken
    return PairClassifier(
        columns, knots, np.stack([_fit(terms[bag], positive) for bag in places], axis=1)
    )


def known_sets(pairs: Pairs, known: Bools) -> tuple[Ints, Ints]:
    """Per module, its connected set of known pairs; and the sets that hold a known pair."""
    sets = pairs.only(known).components
    return sets, np.unique(sets[pairs.a[known]])


def folds(sets: Ints, paired_sets: Ints, rng: np.random.Generator) -> Iterator[Bools]:
    """Per fold, the modules to hold out. Sets stay whole, and `paired_sets` spread evenly."""
    number = min(FOLDS, len(paired_sets))
    fold = rng.integers(number, size=sets.max() + 1)
    fold[rng.permutation(paired_sets)] = np.arange(len(paired_sets)) % number
    return (fold[sets] == one for one in range(number))


def train_without(
    held_out: Bools, pairs: Pairs, features: Floats, known: Bools, columns: Ints
) -> PairClassifier | None:
    """A model that saw no pair of these modules, or `None` if that leaves nothing to learn from."""
    seen = ~(held_out[pairs.a] | held_out[pairs.b])
    positive, others = np.flatnonzero(seen & known), np.flatnonzero(seen & ~known)
    return train(features, positive, others, columns) if len(positive) and len(others) else None


def _terms(values: Floats, knots: Floats) -> Floats:
    ranks = [np.interp(column, own, QUANTILES) for column, own in zip(values.T, knots, strict=True)]
    scores = (np.array(ranks) - 0.5) * 12**0.5
    rng = np.random.default_rng(0)
    mixes = rng.normal(size=(MIXES, len(scores))) / len(scores) ** 0.5 @ scores
    mixes += rng.normal(scale=0.5, size=(MIXES, 1))
    return np.vstack([scores, np.abs(scores), np.maximum(mixes, 0), np.ones(len(values))]).T


def _fit(terms: Floats, positive: Bools) -> Floats:
    """Ridge logistic regression, with both sides weighing the same."""
    from sklearn.linear_model import LogisticRegression

    sides = {True: 1, False: positive.sum() / (~positive).sum()}
    model = LogisticRegression(solver="newton-cholesky", fit_intercept=False, class_weight=sides)
    weights: Floats = model.fit(terms, positive).coef_[0]
    return weights
