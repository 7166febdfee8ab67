"""Which sessions say enough to learn from, and the split into earlier and later ones."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Ints
from ...base.errors import InputError
from ...base.memo import lazy
from ...base.words import count, count_people
from ...kinds.people.items import People
from ...model.settings import Settings

USUAL_SESSIONS = 5
FEWEST_SESSIONS = 3
SESSION_MINIMUMS = (20, 10, 5)
EVENTS_KEPT = 0.8
# The model compares every two sessions, so its cost grows with the square of their number.
MAX_SESSIONS = 6_000
MAX_PEOPLE = 600


@dataclass(frozen=True, eq=False)
class Sample:
    """Sessions of the log, each person's in order of time."""

    sessions: Ints
    owner: Ints
    """Per session, an index into `ids`."""
    ids: tuple[str, ...]
    min_events: int
    min_sessions: int
    notes: tuple[str, ...]

    @lazy
    def later(self) -> Bools:
        return np.equal(fifth(self.owner), 4)


def choose_sessions(people: People, settings: Settings) -> Sample:
    lengths = np.diff(people.log.bounds) * (people.owner >= 0)
    min_events = settings.min_session_events or next(
        (
            low
            for low in SESSION_MINIMUMS
            if lengths[lengths >= low].sum() >= EVENTS_KEPT * lengths.sum()
        ),
        1,
    )
    usable = [own[lengths[own] >= min_events] for own in people.sessions]
    counts = np.array([len(own) for own in usable])
    min_sessions = settings.min_sessions or (
        USUAL_SESSIONS if (counts >= USUAL_SESSIONS).sum() >= 2 else FEWEST_SESSIONS
    )
    enough = np.flatnonzero(counts >= min_sessions)
    needed = f"{count(min_sessions, 'session')} of at least {count(min_events, 'event')}"
    if len(enough) < 2:
        raise InputError(
            f"To tell people apart, logkin needs two or more who each have {needed}: some to learn "
            f"from, and some to test on. This log has {count_people(len(enough))} with that many. "
            "Load a longer period, lower the minimums, or cut shorter sessions with an idle gap.",
            setting="min_sessions",
        )
    kept = enough[:MAX_PEOPLE]
    most = _fair_share(counts[kept], MAX_SESSIONS)
    chosen = [usable[person][-most:] for person in kept]
    notes = [
        f"Uses the {count_people(len(enough))} of {len(people.ids):,} who have {needed}. "
        "Nobody else can be a candidate. "
        f"Shorter sessions are left out: {int(((lengths > 0) & (lengths < min_events)).sum()):,}."
    ]
    if len(kept) < len(enough):
        notes.append(f"To stay quick, only the {MAX_PEOPLE} most active people take part.")
    if most < counts[kept].max():
        notes.append(f"To stay quick, only each person's latest {most:,} sessions are used.")
    owner = np.repeat(np.arange(len(kept)), [len(own) for own in chosen])
    ids = tuple(people.ids[person] for person in kept)
    return Sample(np.concatenate(chosen), owner, ids, min_events, min_sessions, tuple(notes))


def fifth(owner: Ints) -> Ints:
    """Per session, which fifth of its owner's it is in, from 0. Everyone has a last fifth."""
    by_owner = pd.Series(owner).groupby(owner)
    from_end, size = by_owner.cumcount(ascending=False), by_owner.transform("size")
    return (4 - (5 * from_end + 2) // size.clip(lower=3)).clip(lower=0).to_numpy()


def _fair_share(counts: Ints, total: int) -> int:
    """The most sessions per person that keeps them all within `total`."""
    caps = np.arange(1, min(counts.max(), total) + 1)
    return int(caps[np.minimum(counts, caps[:, None]).sum(axis=1) <= total][-1])
