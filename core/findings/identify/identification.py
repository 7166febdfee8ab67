"""Whose session is this? After "Who's this? Developer Identification Using IDE Event Data"."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.memo import lazy
from ...base.progress import report
from ...base.words import count, count_people, percent
from ...kinds.people.habits import Habits
from ...kinds.people.items import People
from ...kinds.people.kind import PEOPLE
from ...model.settings import Settings, Stage
from ...pipeline.dataset import Dataset
from .classifier import SessionClassifier
from .evaluation import Evaluation, strangers_caught
from .features import Features, session_features
from .sessions import Sample, choose_sessions
from .unknown import Answer, rank_candidates, read_unknown

FEW_TESTS = 20
UNLIKE_OWNER = 0.02
LIKE_ANOTHER = 0.5
CAUTION = (
    "These are leads, not proof. A new task, a new tool or a short day can make anyone look like "
    "someone else."
)


@dataclass(frozen=True, eq=False)
class Unusual:
    table: pd.DataFrame
    """The sessions that do not look like their owner's, the least alike first."""
    sessions: int
    expected: float
    """How many would be flagged if every session were its owner's and the probabilities right."""

    @property
    def beyond_chance(self) -> bool:
        return len(self.table) > self.expected

    @property
    def sentence(self) -> str:
        if self.table.empty:
            return f"None of the {count(self.sessions, 'session')} looks more like someone else's."
        expected = f"about {self.expected:,.0f}" if self.expected >= 1 else "under one"
        return (
            f"{len(self.table):,} of {count(self.sessions, 'session')} look more like someone "
            f"else's. Even if every one is its owner's, expect {expected} by chance. "
            + (CAUTION if self.beyond_chance else "So all of these may well be false alarms.")
        )


@dataclass(frozen=True, eq=False)
class Identification:
    """Each finding is computed when it is first asked for."""

    dataset: Dataset
    settings: Settings
    people: People
    sample: Sample
    unknown: Dataset | None = None

    @lazy
    def features(self) -> Features:
        report("Counting habits", 0)
        return session_features(self.people.habits, self.sample.sessions)

    @lazy
    def evaluation(self) -> Evaluation:
        report("Learning from earlier sessions", 0.3)
        return Evaluation.of(self.features, self.sample)

    @lazy
    def strangers_caught(self) -> float | None:
        return strangers_caught(self.features, self.sample)

    @lazy
    def _model(self) -> SessionClassifier:
        report("Learning from all sessions", 0.3)
        return SessionClassifier.fit(self.features, self.sample.owner)

    @property
    def headline(self) -> str:
        found = self.evaluation
        if not found.beats_chance:
            return "Sessions do not reliably tell these people apart"
        if (tested := len(found.truth)) < FEW_TESTS:
            return f"In a small test, {found.right} of {tested} sessions point to the right person"
        return f"{found.accuracy:.0%} of sessions point to the right person"

    @property
    def reason(self) -> str:
        found = self.evaluation
        return (
            f"Among {count_people(len(found.ids))}, trained on each one's earlier sessions and "
            f"tested on the last fifth ({len(found.truth):,} in all). Guessing would get "
            f"{percent(found.chance)} right."
        )

    @property
    def strangers_sentence(self) -> str:
        wrongly = f"{self.evaluation.turned_away:.0%} of the sessions of known people"
        if self.strangers_caught is None:
            return f"Nobody was named for {wrongly}. Testing strangers takes three."
        return (
            f"Nobody was named for {self.strangers_caught:.0%} of the sessions of "
            f"people left out of training, and wrongly for {wrongly}."
        )

    @property
    def notes(self) -> tuple[str, ...]:
        return self.people.notes + self.sample.notes

    @lazy
    def unusual(self) -> Unusual:
        """Each fifth of everyone's sessions is judged by the other four."""
        model, sample, log = self._model, self.sample, self.people.log
        odds = model.probabilities(model.scores_by_fifths, strangers=False)
        would_flag = (odds < UNLIKE_OWNER) & (odds.max(axis=1, keepdims=True) >= LIKE_ANOTHER)
        rows = np.flatnonzero(would_flag[np.arange(len(odds)), sample.owner])
        ids, sessions = np.array(sample.ids, dtype=object), sample.sessions[rows]
        table = pd.DataFrame(
            {
                "owner": ids[sample.owner[rows]],
                "session": log.session_names[sessions],
                "start": None if log.local is None else log.local[log.bounds[sessions]],
                "events": np.diff(log.bounds)[sessions],
                "owner's probability": odds[rows, sample.owner[rows]],
                "looks like": ids[odds[rows].argmax(axis=1)],
                "their probability": odds[rows].max(axis=1),
            }
        )
        ranked = table.sort_values("owner's probability", ignore_index=True)
        return Unusual(ranked, len(odds), float((odds * would_flag).sum()))

    @lazy
    def answers(self) -> list[Answer]:
        return self.whose(self.unknown)[0] if self.unknown else []

    def whose(self, second: Dataset) -> tuple[list[Answer], list[str]]:
        """An answer for each session of a file that needs no column of people, and notes."""
        unknown = Habits(read_unknown(second, self.dataset, self.settings))
        model, notes = self._model, list(unknown.log.notes)
        if unknown.log.local is None and self.people.log.local is not None:
            untimed = session_features(self.people.habits, self.sample.sessions, timed=False)
            model = SessionClassifier.fit(untimed, self.sample.owner)
        timed = self.people.log.local is not None
        features = session_features(unknown, np.arange(len(unknown.log.owner)), timed=timed)
        found = rank_candidates(model, self.sample, unknown, features)
        if short := sum(a.events < self.sample.min_events and not a.too_short for a in found):
            notes.append(
                f"With under {self.sample.min_events} events, {count(short, 'session')} with no "
                "owner will be less reliable than the accuracy suggests."
            )
        return found, notes


def identification(dataset: Dataset, settings: Settings) -> Identification:
    def prepare() -> Identification:
        people = PEOPLE.items(dataset, settings)
        return Identification(dataset, settings, people, choose_sessions(people, settings))

    what = "identification", settings.min_session_events, settings.min_sessions
    return dataset.remember(Stage.ITEMS, settings, what, prepare)
