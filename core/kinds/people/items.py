"""The people of an event log, as items to group."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats, Ints
from ...base.errors import InputError
from ...base.memo import Memo, lazy
from ...base.words import count, count_people, some_of
from ...methods.trees.models import Models, mine_models
from ...model.eventlog import EventLog
from ...model.settings import Settings
from ...model.traits import Traits
from .habits import Habits
from .traits import habit_traits

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Rows = TypeVar("Rows", "csr_array", Floats)
MAX_PEOPLE = 10_000
FEW_SESSIONS = 4
USUAL_MINIMUMS = (30, 10, 5)


@dataclass(frozen=True, eq=False)
class People:
    """A person is a set of the log's sessions, so resampling only changes `owner`."""

    noun: ClassVar[str] = "person"
    plural: ClassVar[str] = "people"

    habits: Habits
    ids: tuple[str, ...]
    owner: Ints
    """Per session of the log, an index into `ids`, or -1 for a session that is left out."""
    notes: tuple[str, ...] = ()
    skipped_bots: tuple[str, ...] = ()
    _models: Memo = field(default_factory=lambda: Memo(2), init=False, repr=False)
    memo: Memo = field(default_factory=lambda: Memo(24), init=False, repr=False)
    """For what findings derive from these people, whatever their groups."""

    @classmethod
    def of(cls, log: EventLog, min_events: int | None = None) -> "People":
        events = log.events_per_actor
        minimum = usual_minimum(log) if min_events is None else min_events
        kept = events >= minimum
        if not kept.any():
            raise InputError(
                f"Nobody has {count(minimum, 'event')}: the most is {events.max():,}. "
                "Lower the minimum of events.",
                setting="min_events",
            )
        if kept.sum() > MAX_PEOPLE:
            raise InputError(
                f"The log has {count_people(int(kept.sum()))}, and the limit is {MAX_PEOPLE:,}. "
                "Check the column of people, or raise the minimum of events.",
                setting="min_events",
            )
        notes = log.notes
        if not kept.all():
            notes += (
                f"Left out {count_people(int((~kept).sum()))} with under {minimum:,} events "
                f"({count(int(events[~kept].sum()), 'event')} in all).",
            )
        order = _most_active_first(log)[: kept.sum()]
        return cls(Habits(log), log.actors, log.owner, notes).subset(order)

    @property
    def log(self) -> EventLog:
        return self.habits.log

    @property
    def extent(self) -> str:
        return some_of(len(self.ids), len(self.log.actors), self.noun, self.plural)

    @lazy
    def labels(self) -> pd.DataFrame:
        return self.log.labels.reindex(list(self.ids))

    @lazy
    def facts(self) -> pd.DataFrame:
        lengths = np.diff(self.log.bounds)
        facts: dict[str, Any] = {
            "events": [lengths[own].sum() for own in self.sessions],
            "sessions": [len(own) for own in self.sessions],
        }
        if (local := self.log.local) is not None:
            for name, end in (("first", np.minimum), ("last", np.maximum)):
                days = end.reduceat(local, self.log.bounds[:-1]).astype("datetime64[D]")
                facts[name] = [str(end.reduce(days[own])) for own in self.sessions]
        return pd.DataFrame(facts, index=list(self.ids))

    @lazy
    def traits(self) -> Traits:
        counts = self.habits.activities.matrix, self.habits.pairs.matrix
        return habit_traits(self.habits, *map(self.total, counts))

    @lazy
    def sessions(self) -> list[Ints]:
        """Per person, the numbers of their sessions."""
        order = np.argsort(self.owner, kind="stable")
        return np.split(order, np.searchsorted(self.owner[order], np.arange(len(self.ids))))[1:]

    def total(self, per_session: Rows, weights: Floats | None = None) -> Rows:
        """Add up a matrix with a row per session into one with a row per person."""
        from scipy.sparse import csr_array

        used = np.flatnonzero(self.owner >= 0)
        cells = np.ones(len(used)) if weights is None else weights[used], (self.owner[used], used)
        totals: Rows = csr_array(cells, (len(self.ids), len(self.owner))) @ per_session
        return totals

    def subset(self, numbers: Ints) -> "People":
        renumbered = np.full(len(self.ids) + 1, -1)
        renumbered[numbers] = np.arange(len(numbers))
        return replace(self, ids=tuple(self.ids[i] for i in numbers), owner=renumbered[self.owner])

    def shuffled(self, rng: np.random.Generator) -> "People":
        """Everyone keeps their number of sessions."""
        people = self._resampled
        owner = people.owner.copy()
        owner[owner >= 0] = rng.permutation(owner[owner >= 0])
        return replace(people, owner=owner)

    def halves(self, rng: np.random.Generator) -> tuple["People", "People", Bools]:
        people = self._resampled
        first, second = people.owner.copy(), people.owner.copy()
        for own in people.sessions:
            if len(own) > 1:
                shuffled = rng.permutation(own)
                first[shuffled[::2]] = second[shuffled[1::2]] = -1
        split = np.array([len(own) > 1 for own in people.sessions])
        return replace(people, owner=first), replace(people, owner=second), split

    def thinned(self, events: float, rng: np.random.Generator) -> "People":
        """Everyone with a run of sessions that holds about so many events."""
        people = self._resampled
        owner, lengths = people.owner.copy(), np.diff(people.log.bounds)
        for own in people.sessions:
            run = np.roll(own, rng.integers(len(own)))
            owner[run[1:][np.cumsum(lengths[run])[:-1] >= events]] = -1
        return replace(people, owner=owner)

    @lazy
    def _resampled(self) -> "People":
        """With few sessions each there is little to deal out or halve, so they are cut up first."""
        usual = np.median([len(own) for own in self.sessions])
        if usual >= FEW_SESSIONS:
            return self
        log, whole = self.log.in_pieces(int(np.ceil(2 * FEW_SESSIONS / usual)))
        return replace(self, habits=Habits(log), owner=self.owner[whole])

    def models(self, settings: Settings) -> Models:
        """One process tree per person."""
        noise, most = settings.noise, settings.tree_activities
        sessions = dict(zip(self.ids, self.sessions, strict=True))
        return self._models.get(
            (noise, most), lambda: mine_models(self.log, sessions, noise=noise, max_activities=most)
        )


def _most_active_first(log: EventLog) -> Ints:
    """Ties go by a checksum of the events. In order of name, a staff list would undo pseudonyms."""
    starts = np.cumsum(log.events_per_actor) - log.events_per_actor
    turn = np.arange(len(log.activity)) - np.repeat(starts, log.events_per_actor)
    marks = np.zeros_like(turn) if log.instant is None else log.instant.view(np.int64).copy()
    # Which activities recur depends neither on their names nor on other people.
    for back in (1, 2, 3):
        recurs = (log.activity[back:] == log.activity[:-back]) & (turn[back:] >= back)
        marks[back:] += recurs * 2**back
    checksums = pd.util.hash_array(np.add.reduceat(marks * (turn + 1) ** 2, starts))
    return np.lexsort((np.argsort(np.argsort(log.actors)), checksums, -log.events_per_actor))


def usual_minimum(log: EventLog) -> int:
    """The highest usual minimum of events that keeps ten people, or half of a small team."""
    events = log.events_per_actor
    enough = min(len(events), max(3, min(10, len(events) / 2)))
    return next((low for low in USUAL_MINIMUMS if (events >= low).sum() >= enough), 1)
