"""Each session as a vector and a day, and the colleagues to compare someone with."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats, Ints
from ...base.memo import lazy
from ...base.weighting import rarity, weighted
from ...kinds.people.distances.ways import stress_on_rarity
from ...kinds.people.items import People

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SWITCH_WEIGHT = 0.5
MOST_PEERS = 200


@dataclass(frozen=True, eq=False)
class Sessions:
    people: People
    groups: Ints

    @lazy
    def day(self) -> Ints:
        log = self.people.log
        assert log.local is not None
        return log.local[log.bounds[:-1]].astype("datetime64[D]").view(np.int64)

    @lazy
    def vectors(self) -> "csr_array":
        from scipy.sparse import hstack

        people, stress = self.people, stress_on_rarity(len(self.people.log.activities))
        blocks = (
            (people.habits.activities.matrix, 1),
            (people.habits.switches.matrix, SWITCH_WEIGHT),
        )
        return hstack(
            [
                weighted(
                    counts.astype(float), np.maximum(rarity(people.total(counts)), 1) ** stress
                )
                * weight
                for counts, weight in blocks
            ],
            "csr",
        )

    @lazy
    def peers(self) -> Ints:
        """Everyone, or in a large log as many from each group."""
        turn = pd.Series(self.groups).groupby(self.groups).cumcount().to_numpy()
        return np.sort(np.argsort(turn, kind="stable")[:MOST_PEERS])

    @lazy
    def _of_peers(self) -> tuple["csr_array", Ints, Ints]:
        own = [self.people.sessions[peer] for peer in self.peers]
        rows = np.concatenate(own)
        return self.vectors[rows], np.repeat(np.arange(len(own)), [*map(len, own)]), self.day[rows]

    def peers_between(self, first: float, last: float) -> tuple["csr_array", Ints]:
        """Each peer's mean vector over these days, and of how many sessions."""
        from scipy.sparse import csr_array

        vectors, owner, day = self._of_peers
        rows = np.flatnonzero((day >= first) & (day <= last))
        number = np.bincount(owner[rows], minlength=len(self.peers))
        cells = 1 / number[owner[rows]], (owner[rows], rows)
        return csr_array(cells, (len(self.peers), len(day))) @ vectors, number

    @lazy
    def overall(self) -> "csr_array":
        return self.peers_between(-np.inf, np.inf)[0]

    @lazy
    def between_groups(self) -> float:
        """How unlike each other the nearer fifth of the people of different groups are."""
        means = unit(self.overall)
        groups = self.groups[self.peers]
        apart: Bools = (groups[:, None] != groups) & (groups >= 0) & (groups[:, None] >= 0)
        unlike: Floats = 1 - (means @ means.T).toarray()
        return float(np.quantile(unlike[apart] if apart.any() else unlike, 0.2))


def unit(rows: "csr_array") -> "csr_array":
    lengths = np.sqrt((rows**2).sum(axis=1))
    return (rows / np.maximum(lengths, 1e-12)[:, None]).tocsr()
