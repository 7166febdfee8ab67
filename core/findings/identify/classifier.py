"""Kernel ridge regression from sessions to owners, with calibrated probabilities.

Its closed form gives the scores of any held-out sessions without training again. That is what
makes calibrating it, and judging every session against the others, cheap.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints, one_hot, row_products
from ...base.memo import lazy
from .features import Features, Vocabulary
from .sessions import fifth

if TYPE_CHECKING:
    from scipy.sparse import csr_array

RIDGE = 0.5
LEAST_RIDGE = 0.002
"""Keeps the kernel invertible in single precision, which takes half the time and memory."""
BALANCE = 1.5
"""People with few sessions weigh more per session, or the busiest would get every doubtful one."""
RECENCY = 1.5
"""Habits drift, so a person's latest session weighs e to this power times their first."""
MOST_TURNED_AWAY = 0.1
STRANGERS = 0.2
"""The share of sessions that is taken, beforehand, to be from nobody known."""


@dataclass(frozen=True, eq=False)
class SessionClassifier:
    vocabulary: Vocabulary
    vectors: "csr_array"
    owner: Ints
    inverse: Floats
    """Of the kernel matrix plus the ridge."""

    @classmethod
    def fit(cls, features: Features, owner: Ints) -> "SessionClassifier":
        """`owner` numbers people from 0, and each one's sessions are in order of time."""
        from scipy.linalg import inv

        vocabulary = Vocabulary.of(features)
        vectors = vocabulary.vectors(features)
        kernel = _kernel(vectors, vectors)
        kernel[np.diag_indices_from(kernel)] += (RIDGE / session_weights(owner)).clip(LEAST_RIDGE)
        return cls(vocabulary, vectors, owner, inv(kernel.T, overwrite_a=True, assume_a="pos"))

    @lazy
    def _targets(self) -> Floats:
        return one_hot(self.owner, self.owner.max() + 1)

    @lazy
    def _weights(self) -> Floats:
        return self.inverse @ self._targets.astype(self.inverse.dtype)

    def scores(self, features: Features) -> Floats:
        """A row per session and a column per person: near 1 for the owner and 0 for the rest."""
        kernel = _kernel(self.vocabulary.vectors(features), self.vectors)
        return (kernel @ self._weights).astype(np.float64)

    def held_out_scores(self, folds: Ints) -> Floats:
        """The scores of the training sessions, each as if its fold had been left out."""
        scores = self._targets.copy()
        for fold in np.unique(folds):
            rows = np.flatnonzero(folds == fold)
            scores[rows] -= np.linalg.solve(self.inverse[np.ix_(rows, rows)], self._weights[rows])
        return scores

    @lazy
    def scores_by_fifths(self) -> Floats:
        return self.held_out_scores(fifth(self.owner))

    def probabilities(self, scores: Floats, *, strangers: bool = True) -> Floats:
        """A column per person, and with `strangers` a last one for nobody known."""
        from scipy.special import softmax

        sharpness, bar = self._calibration
        if strangers:
            scores = np.column_stack([scores, np.full(len(scores), bar)])
        probabilities: Floats = softmax(sharpness * scores, axis=1)
        return probabilities

    @lazy
    def _calibration(self) -> tuple[float, float]:
        """How sharply scores become odds, and the score at which nobody known is as likely.

        Known people are played by the first and last of each one's sessions, which lie outside the
        time of the others as new ones will. Strangers are played by each person, left out in turn.
        """
        from scipy.optimize import minimize
        from scipy.special import log_softmax

        part = fifth(self.owner)
        earliest = np.full(self.owner.max() + 1, 4)
        np.minimum.at(earliest, self.owner, part)
        ends = (part == 4) | (part == earliest[self.owner])
        known, strange = self.scores_by_fifths[ends], self.held_out_scores(self.owner)[ends]
        scores, owners = np.vstack([known, strange]), self.owner[ends]
        people = known.shape[1]
        truth = one_hot(np.r_[owners, np.full(len(owners), people)], people + 1)
        # A little doubt (Platt, 1999) keeps a few easy sessions from giving certainty.
        doubt = 1 / (len(owners) + 2)
        truth = (1 - doubt) * truth + doubt / (people + 1)
        each = 1 / np.bincount(owners)[owners] / people
        truth *= np.r_[(1 - STRANGERS) * each, STRANGERS * each][:, None]

        weights = truth.sum(axis=1, keepdims=True)

        def loss_and_slope(values: Floats) -> tuple[float, list[float]]:
            logits = np.column_stack([values[0] * scores, np.full(len(scores), values[1])])
            logs = log_softmax(logits, axis=1)
            excess = weights * np.exp(logs) - truth
            return -np.vdot(truth, logs), [(excess[:, :-1] * scores).sum(), excess[:, -1].sum()]

        limits = [(1e-3, 200), (0, 200)]
        sharpness, logit = minimize(loss_and_slope, [8.0, 2.0], jac=True, bounds=limits).x
        # Where people are hard to tell apart, nobody known would otherwise be the usual answer.
        bar = min(logit / sharpness, np.quantile(known.max(axis=1), MOST_TURNED_AWAY))
        return float(sharpness), float(bar)


def session_weights(owner: Ints) -> Floats:
    sessions = np.bincount(owner)
    age = pd.Series(owner).groupby(owner).cumcount(ascending=False).to_numpy() / sessions[owner]
    weights: Floats = (sessions.mean() / sessions)[owner] ** BALANCE * np.exp(RECENCY * (0.5 - age))
    return weights


def _kernel(rows: "csr_array", columns: "csr_array") -> Floats:
    """(s + s²) / 2 of the cosine s. The square rewards one very similar session."""
    similarity = row_products(rows, columns)
    similarity *= (1 + similarity) / 2
    return similarity
