"""Reading sessions that have no owner, and ranking the candidates for each."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...base.arrays import one_hot
from ...base.errors import InputError
from ...base.words import duration, numbered_if_repeated
from ...kinds.people.habits import PAUSE_LIMITS, Habits
from ...kinds.people.kind import PEOPLE
from ...kinds.people.second_log import second_log
from ...model.eventlog import EventLog
from ...model.settings import Settings
from ...pipeline.dataset import Dataset
from .classifier import SessionClassifier
from .features import ACTIVITY, CLOSING, OPENING, PAIR, PAUSE, Features, unpack
from .sessions import Sample

CANDIDATES = 5
CLUES = 3
NOBODY, TOO_SHORT, UNSURE = "Nobody known", "Too short to tell", "Cannot tell"


@dataclass(frozen=True)
class Candidate:
    actor: str
    probability: float
    habits: tuple[str, ...]
    """What the session has that is most particular to this person."""


@dataclass(frozen=True)
class Answer:
    session: str
    events: int
    actor: str | None
    """The first candidate, or `None` where a stranger is as likely or it is too short."""
    too_short: bool
    """It has under half the events that the model asks of a session, which makes it too sure."""
    nobody: float
    candidates: tuple[Candidate, ...]
    """None if it has no activity that anyone known does."""

    @property
    def words(self) -> str:
        if self.too_short and self.candidates:
            return TOO_SHORT
        return self.actor or (NOBODY if self.nobody >= 0.5 else UNSURE)


def read_unknown(second: Dataset, first: Dataset, settings: Settings) -> EventLog:
    """The sessions of `second`, read like `first`, with its activities in `first`'s numbering."""
    known, log = PEOPLE.load(first, settings), second_log(first, settings, second, has_owners=False)
    if set(known.activities).isdisjoint(log.activities):
        raise InputError(
            "The sessions with no owner share no activity with the log, so nobody can be named. "
            "Check that both name their activities in the same way."
        )
    names = list(dict.fromkeys([*known.activities, *log.activities]))
    return replace(
        log,
        activities=tuple(names),
        activity=pd.Index(names).get_indexer(pd.Index(log.activities))[log.activity],
        session_names=pd.Index(numbered_if_repeated(log.session_names)),
        notes=tuple(f"Sessions with no owner: {note[0].lower()}{note[1:]}" for note in log.notes),
    )


def rank_candidates(
    model: SessionClassifier, sample: Sample, unknown: Habits, features: Features
) -> list[Answer]:
    from scipy.sparse import csr_array

    log, ids = unknown.log, sample.ids
    probabilities, vectors = (
        model.probabilities(model.scores(features)),
        model.vocabulary.vectors(features),
    )
    members = one_hot(model.owner, len(ids)).T
    usual = csr_array(members / members.sum(axis=1, keepdims=True)) @ model.vectors
    everyone = usual.mean(axis=0)
    found = []
    for session, row in enumerate(probabilities):
        best, own = np.argsort(-row[:-1], kind="stable")[:CANDIDATES], vectors[[session]]
        pointers = own.data * (usual[best][:, own.indices].toarray() - everyone[own.indices])
        keys = model.vocabulary.keys[own.indices]
        candidates = tuple(
            Candidate(ids[person], float(row[person]), _clues(keys, strengths, log))
            for person, strengths in zip(best, pointers, strict=True)
        )
        name = log.session_names[session]
        events = int(log.bounds[session + 1] - log.bounds[session])
        too_short = events < sample.min_events / 2
        actor = None if too_short or row.argmax() == len(ids) else candidates[0].actor
        answer = Answer(name, events, actor, too_short, float(row[-1]), candidates)
        if ACTIVITY not in (unpack(int(key))[0] for key in keys):
            answer = replace(answer, actor=None, nobody=1.0, candidates=())
        found.append(answer)
    return found


def _clues(keys: np.ndarray, strengths: np.ndarray, log: EventLog) -> tuple[str, ...]:
    """The strongest habits in words, and only one for each activity."""
    clues: dict[str, str] = {}
    for column in np.argsort(-strengths, kind="stable")[: (strengths > 0).sum()]:
        subject, words = _describe(int(keys[column]), log)
        clues.setdefault(subject, words)
        if len(clues) == CLUES:
            break
    return tuple(clues.values())


def _describe(key: int, log: EventLog) -> tuple[str, str]:
    kind, before, value = unpack(key)
    if kind not in (ACTIVITY, PAIR, PAUSE, OPENING, CLOSING):
        return "", f"works around {value}:00"
    name = f"“{log.activities[value]}”"
    if kind == PAIR:
        return name, f"“{log.activities[before]}” then {name}"
    if kind == PAUSE and before:
        return name, f"{name} after a pause of {duration(2 * PAUSE_LIMITS[before - 1])} or so"
    return name, {OPENING: "opens with ", CLOSING: "ends with "}.get(kind, "") + name


def answers_table(found: list[Answer]) -> pd.DataFrame:
    """A row per session and candidate."""
    rows = [
        (a.session, a.events, a.words, a.nobody, rank, c.actor, c.probability, "; ".join(c.habits))
        for a in found
        for rank, c in enumerate(a.candidates or [Candidate("", np.nan, ())], start=1)
    ]
    columns = [
        "session",
        "events",
        "answer",
        "nobody known",
        "rank",
        "candidate",
        "probability",
        "habits that point to them",
    ]
    return pd.DataFrame(rows, columns=columns)
