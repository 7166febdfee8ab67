"""Sessions as vectors: their habits, how they open and close, and their hours of the day."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from ...base.weighting import weighted
from ...kinds.people.habits import Habits

if TYPE_CHECKING:
    from scipy.sparse import csr_array

ACTIVITY, PAIR, PAUSE, OPENING, CLOSING, HOUR = range(6)
PART_OF_KIND = np.array([0, 0, 0, 1, 1, 2])
PART_WEIGHTS = (0.8, 0.1, 0.1)
"""Each part is scaled to unit length by itself, and then gets this share of the similarity."""
RARITY_POWER = 1.25
_BITS = 28


@dataclass(frozen=True, eq=False)
class Features:
    counts: "csr_array"
    """A row per session."""
    keys: Ints
    """Per column, ascending, a number that means the same in any log with the same activities."""

    def __getitem__(self, rows: Ints | Bools) -> "Features":
        return Features(self.counts[rows], self.keys)


def session_features(habits: Habits, sessions: Ints, *, timed: bool = True) -> Features:
    from scipy.sparse import csr_array, hstack

    log = habits.log
    timed = timed and log.local is not None
    kinds = {ACTIVITY: habits.activities, PAIR: habits.pairs} | (
        {PAUSE: habits.pauses} if timed else {}
    )
    blocks = [counts.matrix[sessions] for counts in kinds.values()]
    keys = [_key(kind, counts.before, counts.activity) for kind, counts in kinds.items()]

    def add(kind: int, values: Sequence[Ints], width: int) -> None:
        rows = np.tile(np.arange(len(sessions)), len(values))
        cells = np.ones(len(rows)), (rows, np.concatenate(values))
        blocks.append(csr_array(cells, shape=(len(sessions), width)))
        keys.append(_key(kind, 0, np.arange(width)))

    first, last = log.bounds[sessions], log.bounds[sessions + 1] - 1
    add(
        OPENING,
        [log.activity[first], log.activity[np.minimum(first + 1, last)]],
        len(log.activities),
    )
    add(CLOSING, [log.activity[last]], len(log.activities))
    if timed and log.local is not None:
        moments = first, (first + last) // 2, last
        hours = [log.local[event].astype("datetime64[h]").astype(np.int64) for event in moments]
        # Neighbouring hours count too, so that 8:55 is like 9:05.
        add(HOUR, [(hour + shift) % 24 for hour in hours for shift in (-1, 0, 1)], 24)
    return Features(hstack(blocks, "csr", dtype=np.float64), np.concatenate(keys))


def _key(kind: int, before: Ints | int, activity: Ints) -> Ints:
    keys: Ints = (kind << 2 * _BITS) + (np.int64(1) * before << _BITS) + activity
    return keys


def unpack(key: int) -> tuple[int, int, int]:
    """The kind, what came before, and the activity or hour."""
    return key >> 2 * _BITS, (key >> _BITS) % 2**_BITS, key % 2**_BITS


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The features of the training sessions, and how many of those have each."""

    keys: Ints
    holders: Ints
    sessions: int

    @classmethod
    def of(cls, training: Features) -> "Vocabulary":
        holders = np.bincount(training.counts.indices, minlength=len(training.keys))
        return cls(training.keys[holders > 0], holders[holders > 0], training.counts.shape[0])

    def vectors(self, features: Features) -> "csr_array":
        """Weighted as `habits` are, with more on rarity and less on counts, in these columns.

        Unknown features have no column but count in a session's length, so that a session full of
        them is like nobody's.
        """
        from scipy.sparse import csr_array

        place = np.searchsorted(self.keys, features.keys).clip(max=len(self.keys) - 1)
        known = self.keys[place] == features.keys
        rarity: Floats = 1 + np.log((1 + self.sessions) / (1 + known * self.holders[place]))
        part = PART_OF_KIND[features.keys >> 2 * _BITS]
        counts = features.counts.sqrt()
        parts = (
            weighted(counts, rarity**RARITY_POWER * (part == number)) * weight**0.5
            for number, weight in enumerate(PART_WEIGHTS)
        )
        cells = np.ones(known.sum()), (np.flatnonzero(known), place[known])
        vectors = sum(parts) @ csr_array(cells, shape=(len(known), len(self.keys)))
        return vectors.astype(np.float32)
