"""Places the people of a second log into existing groups, which stay as they are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats, Ints
from ...base.errors import InputError
from ...kinds.people.items import People
from ...kinds.people.kind import PEOPLE
from ...kinds.people.second_log import second_log
from ...model.settings import Settings
from ...pipeline.dataset import Dataset
from ...pipeline.result import Result
from .joining import joint_distances, unfamiliar_share

NEIGHBOURS = 3
MOSTLY = 0.5
LESS = 0.8
FITS_NONE = "Fits no group"


@dataclass(frozen=True, eq=False)
class Placing:
    newcomers: People
    gaps: Floats
    """A row per newcomer and a column per group: the mean distance to its nearest members."""
    limits: Floats
    """Like `gaps`: the largest that still fits, which is larger for someone with little data."""
    nearest_members: tuple[str, ...]
    unfamiliar: Floats
    """Per newcomer, the share of their events whose activity no member does."""
    notes: tuple[str, ...]

    @property
    def nearest(self) -> Ints:
        nearest: Ints = self.gaps.argmin(axis=1)
        return nearest

    @property
    def limit(self) -> Floats:
        return self.limits[np.arange(len(self.gaps)), self.nearest]

    @property
    def fits(self) -> Bools:
        near = self.gaps.min(axis=1) <= self.limit + 1e-6
        fits: Bools = near & (self.unfamiliar <= MOSTLY)
        return fits

    def table(self, names: Sequence[str]) -> pd.DataFrame:
        ranked = np.array(names, object)[self.gaps.argsort(axis=1, kind="stable")]
        return pd.DataFrame(
            {
                "id": self.newcomers.ids,
                "placed in": np.where(self.fits, ranked[:, 0], FITS_NONE),
                "nearest group": ranked[:, 0],
                "distance": self.gaps.min(axis=1),
                "limit": self.limit,
                "runner-up": ranked[:, 1] if ranked.shape[1] > 1 else None,
                "nearest member": self.nearest_members,
                "new activities": self.unfamiliar,
                "events": self.newcomers.facts["events"].to_numpy(),
            }
        )

    @property
    def sentence(self) -> str:
        total, fitting = len(self.fits), int(self.fits.sum())
        if total == 1:
            return f"The new person fits {'an existing' if fitting else 'no'} group."
        if fitting == total:
            return f"All {total:,} new people fit an existing group."
        if not fitting:
            return f"None of the {total:,} new people fits an existing group."
        return f"An existing group fits {fitting:,} of the {total:,} new people."


def read_newcomers(first: Dataset, settings: Settings, second: Dataset) -> People:
    return PEOPLE.items_in(second_log(first, settings, second), settings)


def place(members: People, result: Result, newcomers: People) -> Placing:
    """Give each newcomer the group whose nearest members are closest, under the distance in use."""
    if not (result.groups >= 0).any():
        raise InputError("There are no groups to place anyone in. Change the method's settings.")
    unfamiliar = unfamiliar_share(members, newcomers)
    if (unfamiliar == 1).all():
        raise InputError(
            "The second log shares no activity with the first, so nobody can be placed. "
            "Check that both name their activities in the same way."
        )
    distances = joint_distances(members, newcomers, result.distance, result.settings)
    among, across = np.split(distances, [len(members.ids)])
    groups = [np.flatnonzero(result.groups == group) for group in range(result.k)]
    return Placing(
        newcomers,
        np.column_stack([_gap(across[:, group]) for group in groups]),
        _limits_by_volume(members, newcomers, result, among, groups),
        tuple(members.ids[member] for member in across.argmin(axis=1)),
        unfamiliar,
        (*newcomers.notes, *_notes(members, newcomers)),
    )


def _gap(distances: Floats) -> Floats:
    gaps: Floats = np.sort(distances, axis=1)[:, :NEIGHBOURS].mean(axis=1)
    return gaps


def _limits_by_volume(
    members: People, newcomers: People, result: Result, among: Floats, groups: list[Ints]
) -> Floats:
    """Members show how far little data can take someone, when most of their own is hidden."""
    events, theirs = (people.facts["events"].to_numpy() for people in (members, newcomers))
    full = _limits(among, among, groups)
    little = min(np.quantile(theirs, 0.25), np.median(events))
    if little >= LESS * np.median(events):
        return np.tile(full, (len(theirs), 1))
    thinned = members.thinned(little, np.random.default_rng(result.settings.seed))
    distances = joint_distances(members, thinned, result.distance, result.settings)
    thin = np.maximum(_limits(distances[len(events) :], among, groups), full)
    shares = (1 / theirs - 1 / np.median(events)) / (1 / little - 1 / np.median(events))
    return np.asarray(np.sqrt(full**2 + np.outer(shares.clip(0, 1) ** 0.5, thin**2 - full**2)))


def _limits(seen: Floats, among: Floats, groups: list[Ints]) -> Floats:
    """The gap of each group's farthest member as `seen`, plus a standard deviation of those gaps.

    Without the margin, one true member in every n + 1 would fall outside a group of n. It stops
    at the usual distance to outsiders, or a loose group would take in anyone. A tight group
    reaches halfway to its nearest outsiders, since work varies more than one log shows.
    """
    gaps = {
        number: _gap(
            seen[np.ix_(group, group)][~np.eye(len(group), dtype=bool)].reshape(len(group), -1)
        )
        for number, group in enumerate(groups)
        if len(group) > 1
    }
    if not gaps:
        return np.zeros(len(groups))
    margin = np.concatenate([own - own.mean() for own in gaps.values()]).std()
    usual = np.median(np.concatenate([*gaps.values()]), keepdims=True)
    limits = np.zeros(len(groups))
    for number, group in enumerate(groups):
        farthest = gaps.get(number, usual).max()
        to_outsiders = np.delete(among[group], group, axis=1)
        ceiling = np.median(to_outsiders) if to_outsiders.size else np.inf
        halfway = np.median(to_outsiders.min(axis=1)) / 2 if to_outsiders.size else 0
        limits[number] = max(farthest, min(farthest + margin, ceiling), halfway)
    return limits


def _notes(members: People, newcomers: People) -> list[str]:
    notes = []
    if (members.log.instant is None) != (newcomers.log.instant is None):
        notes.append("Only one of the logs has times, so the pace of work plays no part.")
    return notes
