"""How well later sessions are identified by a model that has seen only earlier ones."""

from dataclasses import dataclass
from math import ceil

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...base.memo import lazy
from ...base.progress import tracked
from .classifier import SessionClassifier
from .features import Features
from .sessions import Sample

STRANGER_FOLDS = 5
ENOUGH_STRANGERS = 60
"""Each fold trains a model, so folds stop once this many people have played a stranger."""


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Every share is a mean over people, so that the busiest do not decide it."""

    ids: tuple[str, ...]
    truth: Ints
    """Per later session, its owner."""
    probabilities: Floats
    """Per later session, a column per person and a last one for nobody known."""

    @classmethod
    def of(cls, features: Features, sample: Sample) -> "Evaluation":
        model = SessionClassifier.fit(features[~sample.later], sample.owner[~sample.later])
        scores = model.scores(features[sample.later])
        return cls(sample.ids, sample.owner[sample.later], model.probabilities(scores))

    @lazy
    def _ranking(self) -> Ints:
        return np.argsort(-self.probabilities[:, :-1], axis=1, kind="stable")

    @lazy
    def by_person(self) -> pd.DataFrame:
        hits = self._ranking == self.truth[:, None]
        sessions = pd.DataFrame({"accuracy": hits[:, 0], "top 3": hits[:, :3].any(axis=1)})
        table = pd.DataFrame(sessions.groupby(self.truth).mean())
        table.insert(0, "sessions tested", np.bincount(self.truth))
        table.insert(0, "id", self.ids)
        return table

    @property
    def accuracy(self) -> float:
        return float(self.by_person["accuracy"].mean())

    @property
    def right(self) -> int:
        """The number of sessions whose first candidate is their owner."""
        return int((self._ranking[:, 0] == self.truth).sum())

    @property
    def top3(self) -> float:
        return float(self.by_person["top 3"].mean())

    @property
    def chance(self) -> float:
        return 1 / len(self.ids)

    @property
    def beats_chance(self) -> bool:
        """By three standard errors of what guessing would score on these sessions."""
        variance = self.chance * (1 - self.chance) * (1 / np.bincount(self.truth)).sum()
        return bool(self.accuracy > self.chance + 3 * variance**0.5 / len(self.ids))

    @lazy
    def confusions(self) -> pd.DataFrame:
        """Who is mistaken for whom, the most sessions first."""
        guess, ids = self._ranking[:, 0], np.array(self.ids, dtype=object)
        wrong = pd.DataFrame({"owner": self.truth, "taken for": guess})[guess != self.truth]
        table = wrong.value_counts().reset_index(name="sessions")
        table["share of theirs"] = table["sessions"] / np.bincount(self.truth)[table["owner"]]
        for name in ("owner", "taken for"):
            table[name] = ids[table[name]]
        return pd.DataFrame(table)

    @lazy
    def calibration(self) -> pd.DataFrame:
        """By fifths of the first candidate's probability: its mean, and how often it was right."""
        claimed = self.probabilities[:, :-1].max(axis=1)
        sessions = pd.DataFrame({"claimed": claimed, "right": self._ranking[:, 0] == self.truth})
        bins = sessions.groupby((5 * claimed).astype(int).clip(max=4))
        return bins.mean().assign(sessions=bins.size()).reset_index(drop=True)

    @property
    def turned_away(self) -> float:
        """The share of known people's sessions for which nobody is named."""
        return _mean_over_people(self.probabilities.argmax(axis=1) == len(self.ids), self.truth)


def strangers_caught(features: Features, sample: Sample) -> float | None:
    """The share of sessions answered with nobody known when their owner is left out of training.

    `None` with too few people to leave one out.
    """
    people = len(sample.ids)
    if people < 3:
        return None
    fold, caught = sample.owner % STRANGER_FOLDS, np.zeros(len(sample.owner))
    folds = min(STRANGER_FOLDS, people, ceil(STRANGER_FOLDS * ENOUGH_STRANGERS / people))
    for number in tracked(range(folds), "Leaving people out of training"):
        training, tested = (fold != number) & ~sample.later, (fold == number) & sample.later
        model = SessionClassifier.fit(features[training], _renumbered(sample.owner[training]))
        probabilities = model.probabilities(model.scores(features[tested]))
        caught[tested] = probabilities.argmax(axis=1) == probabilities.shape[1] - 1
    tested = (fold < folds) & sample.later
    return _mean_over_people(caught[tested], _renumbered(sample.owner[tested]))


def _renumbered(owner: Ints) -> Ints:
    return np.unique(owner, return_inverse=True)[1]


def _mean_over_people(values: np.ndarray, owner: Ints) -> float:
    return float((np.bincount(owner, values) / np.bincount(owner)).mean())
