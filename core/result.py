"""The groups at one k, with the tables that every interface shows."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from .arrays import Ints
from .clustering import density
from .clustering.sweep import Sweep, only_outliers
from .distances import Distance, find_distance
from .evidence.checks import Evidence
from .evidence.purity import ami, labelled, purity_curve
from .evidence.silhouette import Silhouette
from .evidence.verdict import verdict_words
from .explain.names import automatic_names, group_signatures
from .items import Items
from .kinds import KINDS
from .recipes.toml import write_recipe
from .settings import NameSets, Settings
from .words import count, listing

if TYPE_CHECKING:
    from .report import Section

NO_GROUP = "No group"
LEAST_NAMED_SHARE = 0.25


class Origin(NamedTuple):
    name: str
    guesses: dict[str, Any]
    """The settings that were guessed from the data, with their values."""


@dataclass(frozen=True, eq=False)
class Result:
    items: Items
    settings: Settings
    sweep: Sweep
    evidence: Evidence | None
    origin: Origin

    @property
    def suggested_k(self) -> int:
        if self.evidence is None:
            return self.sweep.best_k
        # With no real groups, the silhouette tends to rise until they are too small to be of use.
        return self.evidence.best_k or self.sweep.best_up_to(max(5, len(self.items.ids) ** 0.5))

    @property
    def k(self) -> int:
        chosen = self.settings.k if self.sweep.method.takes_k else None
        return chosen or self.suggested_k

    @property
    def verdict(self) -> str:
        """For these k groups: "clear", "weak", "none", or "unchecked" without the evidence."""
        return self.evidence.levels[self.k] if self.evidence else "unchecked"

    @property
    def sentence(self) -> str:
        return "{}. {}".format(*verdict_words(self))

    @property
    def distance(self) -> Distance:
        return find_distance(self.items, self.settings.distance)

    @property
    def groups(self) -> Ints:
        """Per item, its group from 0, or -1 for none. Users see groups numbered from 1."""
        return self.sweep.partitions[self.k]

    @property
    def silhouette(self) -> Silhouette:
        return self.sweep.silhouettes[self.k]

    @cached_property
    def names(self) -> list[str]:
        """The name of each group, then the name for no group, so that `names[-1]` works."""
        automatic = automatic_names(group_signatures(self.items, self.sweep, self.k))
        given = {group: name for group, (name, *_) in self._given.items()}
        return [*(given.get(group, name) for group, name in enumerate(automatic)), NO_GROUP]

    @cached_property
    def _given(self) -> dict[int, tuple[str, ...]]:
        """By group, the entry of `group_names` that fits it best."""
        claims = sorted(self._claims, key=lambda claim: claim[0])
        return {group: entry for _, group, entry in claims}

    @cached_property
    def _claims(self) -> list[tuple[float, int, tuple[str, ...]]]:
        """A name follows the group that has most of its members, unless they are lost in it."""
        claims, ids = [], pd.Index(self.items.ids)
        for entry in self.settings.group_names:
            groups = self.groups[ids.isin(entry[1:])]
            counts = np.bincount(groups[groups >= 0], minlength=1)
            group, shared = int(counts.argmax()), counts.max()
            size = (self.groups == group).sum()
            if 2 * shared > len(groups) and shared >= LEAST_NAMED_SHARE * size:
                claims.append((shared / (size + len(groups) - shared), group, entry))
        return claims

    def named(self, groups: Collection[int], name: str) -> NameSets:
        """`group_names` with this name for these groups. A blank gives back the automatic one."""
        new = [self._entry(group, name.strip()) for group in groups] if name.strip() else []
        # A name for more members or for fewer may still serve at another k.
        old = [e for fit, group, e in self._claims if group in groups and (fit == 1 or not new)]
        return (*(entry for entry in self.settings.group_names if entry not in old), *new)

    def _entry(self, group: int, name: str) -> tuple[str, ...]:
        return name, *sorted(self.items.ids[item] for item in np.flatnonzero(self.groups == group))

    @cached_property
    def members(self) -> pd.DataFrame:
        """A row per item, in the order of `items.ids`: its group, fit, labels and facts."""
        table = pd.DataFrame(
            {
                "id": self.items.ids,
                "group": _numbered(self.groups),
                "name": np.array(self.names, dtype=object)[self.groups],
                "silhouette": self.silhouette.values,
                "runner-up": _numbered(self.silhouette.runner_up),
            }
        )
        if self.evidence:
            table.insert(3, "confidence", self.evidence.confidence[self.k])
        table = table.join(self.items.facts.reset_index(drop=True))
        labels = self.items.labels.reset_index(drop=True)
        return table.join(labels.rename(columns={name: f"{name} (label)" for name in table}))

    @property
    def everyone(self) -> pd.DataFrame:
        """Like `members`, but for all of the input. Texts come one per input row, in order."""
        table = KINDS[self.items.plural].everyone(self)
        if apart := self.distance.unmeasured(self.items):
            rest = pd.DataFrame({"id": apart, "name": NO_GROUP})
            return pd.concat([table.convert_dtypes(), rest], ignore_index=True)
        return table

    @property
    def whole(self) -> pd.DataFrame | None:
        """Where these items are one part of a larger input, `id` and `group` for all of it.

        Those groups are found on the sparse graph, and are not the ones that `members` has.
        """
        whole = self.distance.whole(self.items, self.settings)
        return whole.groups if whole else None

    @property
    def distances(self) -> pd.DataFrame:
        """The columns `a`, `b` and `distance`, with a row per pair that has a distance."""
        if self.distance.pairs:
            return self.distance.pairs(self.items, self.settings).astype({"a": str, "b": str})
        a, b = np.triu_indices(len(self.items.ids), 1)
        ids = pd.Index(self.items.ids)
        return pd.DataFrame({"a": ids[a], "b": ids[b], "distance": self.sweep.space.matrix[a, b]})

    @property
    def labels(self) -> list[str]:
        """The names of the known labels that any item has."""
        return list(self.items.labels.dropna(axis=1, how="all").columns)

    def ami(self, label: str) -> float:
        """How well the groups match a known label: 0 is chance and 1 a full match."""
        return ami(*labelled(self.groups, self.items.labels[label]))

    def recipe(self) -> str:
        """TOML that repeats this analysis, with its columns, its k and the names given."""
        names = tuple(self._entry(group, name) for group, (name, *_) in self._given.items())
        k = self.k if self.sweep.method.takes_k and self.k > 1 else None
        return write_recipe(replace(self.settings, k=k, group_names=names, **self.origin.guesses))

    def report(self, more: Sequence["Section"] = ()) -> str:
        """One HTML page that needs no network."""
        from .report import write_report

        return write_report(self, more)

    def purity(self, label: str) -> pd.DataFrame:
        """By k: purity for a known label, and its chance band."""
        return self.sweep.memo.get(
            ("purity", label),
            lambda: purity_curve(
                self.sweep.partitions, self.items.labels[label], self.settings.seed
            ),
        )

    def by_label(self, label: str) -> pd.DataFrame:
        """How many members of each group have each value of a known label."""
        values = self.items.labels[label].fillna("(unknown)").to_numpy()
        table = pd.crosstab(self.groups % (self.k + 1), values)
        table = table[table.sum().sort_values(ascending=False, kind="stable").index]
        return table.rename(index=dict(enumerate(self.names))).rename_axis(
            index="group", columns=None
        )

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """Everything that was guessed, left out or decided on the way to these groups."""
        items, settings, space = self.items, self.settings, self.sweep.space
        notes = [*items.notes, *self.distance.notes(items, settings)]
        if self.evidence:
            notes += self.evidence.notes
        if unused := [repr(name) for name, *_ in settings.group_names if name not in self.names]:
            notes.append(
                f"Not used, for fitting none of these groups: the names {listing(unused)}."
            )
        if (study := KINDS[items.plural].study).matches(settings):
            notes.append(study.note)
        if len(space.distinct) == 1:
            notes.append(f"All {items.plural} are identical under this distance.")
        elif self.k > 1 and only_outliers(self.groups):
            notes.append("This split only sets aside a few outliers from one large group.")
        if settings.method == "dbscan":
            notes.append(
                f"DBSCAN looked for {density.min_size(space, settings)} {items.plural} within a "
                f"radius of {density.radius(space, settings):.3g}."
            )
        if settings.k and not self.sweep.method.takes_k:
            notes.append(f"{self.sweep.method.label} chooses the number of groups itself.")
        if settings.eps is not None and settings.method != "dbscan":
            notes.append("The radius is not used, since only DBSCAN has one.")
        if settings.min_size and self.sweep.method.takes_k:
            notes.append("The smallest group size is not used by this method.")
        if ungrouped := int((self.groups < 0).sum()):
            notes.append(f"In no group: {count(ungrouped, items.noun, items.plural)}.")
        return tuple(notes)


def _numbered(groups: Ints) -> pd.arrays.IntegerArray:
    return pd.arrays.IntegerArray(groups.astype(np.int64) + 1, groups < 0)
