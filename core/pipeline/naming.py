"""The names that the user gives to groups. Each follows its members, whatever else changes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..base.arrays import Ints
from ..base.memo import lazy
from ..model.settings import NameSets

LEAST_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class GivenNames:
    entries: NameSets
    """As in `Settings.group_names`."""
    ids: tuple[str, ...]
    groups: Ints

    @lazy
    def by_group(self) -> dict[int, str]:
        """Of several names for one group, the one that fits best."""
        claims = sorted(self._claims, key=lambda claim: claim[0])
        return {group: entry[0] for _, group, entry in claims}

    @property
    def in_use(self) -> NameSets:
        return tuple(self._entry(group, name) for group, name in self.by_group.items())

    def with_name(self, groups: Collection[int], name: str) -> NameSets:
        """A blank name gives these groups back their automatic ones."""
        new = [self._entry(group, name) for group in groups] if name else []
        # A name for more members or for fewer may still serve at another k.
        old = [e for fit, group, e in self._claims if group in groups and (fit == 1 or not new)]
        return (*(entry for entry in self.entries if entry not in old), *new)

    @lazy
    def _claims(self) -> list[tuple[float, int, tuple[str, ...]]]:
        """A name follows the group that has most of its members, unless they are lost in it."""
        claims, ids = [], pd.Index(self.ids)
        for entry in self.entries:
            groups = self.groups[ids.isin(entry[1:])]
            counts = np.bincount(groups[groups >= 0], minlength=1)
            group, shared = int(counts.argmax()), counts.max()
            size = (self.groups == group).sum()
            if 2 * shared > len(groups) and shared >= LEAST_SHARE * size:
                claims.append((shared / (size + len(groups) - shared), group, entry))
        return claims

    def _entry(self, group: int, name: str) -> tuple[str, ...]:
        return name, *sorted(self.ids[item] for item in np.flatnonzero(self.groups == group))


def merged_by_name(names: Sequence[str]) -> Ints:
    """Per group, its number once those of one name are one. The last groups fill the gaps, so
    that the others keep their colours. The last entry is for no group."""
    first = np.array([names.index(name) for name in names], np.int64)
    numbers, k = np.arange(len(names)), len(set(names))
    numbers[np.unique(first[first >= k])] = np.setdiff1d(np.arange(k), first)
    return np.append(numbers[first], -1)
