"""The groups at one k, with the tables that every interface shows."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..base.arrays import Ints
from ..base.memo import lazy
from ..base.words import count, listing, numbered_if_repeated, plain_name, spelled
from ..kinds.kind import AnyKind
from ..kinds.registry import KINDS, find_distance
from ..methods.clustering import density
from ..methods.clustering.registry import find_method
from ..methods.clustering.silhouette import Silhouette, silhouettes
from ..methods.clustering.sweep import Sweep, only_outliers, run_sweep
from ..methods.distance import Distance
from ..methods.evidence.checks import Evidence, gather_evidence
from ..methods.evidence.labels import merged_label
from ..methods.evidence.purity import ami, labelled, purity_curve
from ..methods.evidence.verdict import Verdict, verdict_words
from ..model.items import Items
from ..model.recipe import write_recipe
from ..model.settings import NameSets, Settings
from .naming import GivenNames, merged_by_name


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
        return self.evidence.best_k or self.sweep.handiest_k

    @property
    def cut(self) -> int:
        """The number of groups that the method made, before any were merged by name."""
        chosen = self.settings.k if self.sweep.method.takes_k else None
        return chosen if chosen and chosen in self.sweep.partitions else self.suggested_k

    @property
    def k(self) -> int:
        return len(self.names) - 1

    @property
    def verdict(self) -> str:
        """For this cut: "clear", "weak", "none", or "unchecked" without the evidence."""
        return self.evidence.levels[self.cut] if self.evidence else "unchecked"

    @property
    def words(self) -> Verdict:
        words = verdict_words(self.sweep, self.evidence, self.cut, self.items.plural)
        if self.distance.group == "team":
            words = Verdict(
                *(part.replace("group", "team").replace("Group", "Team") for part in words)
            )
        if self.k == self.cut:
            return Verdict(words.headline, f"{words.reason} {self.caveat}".strip())
        merged = f"{spelled(self.k).capitalize()} group{'s' * (self.k > 1)}, after your merges"
        return Verdict(merged, f"Before them: {words.headline.lower()}. {words.reason}")

    @property
    def choice(self) -> str:
        """What the automatic method chose, if that is the method."""
        if method := self.sweep.choices.get(self.cut):
            return f"Automatic took “{find_method(method).label}”, which separates these best."
        return ""

    @lazy
    def caveat(self) -> str:
        recording = self.sweep.memo.get(
            "recording", lambda: self.kind.recording(self.items, self.distance)
        )
        return recording.caveat(self.groups)

    @property
    def sentence(self) -> str:
        return "{}. {}".format(*self.words)

    @property
    def kind(self) -> AnyKind:
        return KINDS[self.items.plural]

    @property
    def distance(self) -> Distance:
        return find_distance(self.items, self.settings.distance)

    @lazy
    def groups(self) -> Ints:
        """Per item, its group from 0, or -1 for none. Users see groups numbered from 1."""
        return self._merged[self.sweep.partitions[self.cut]]

    @lazy
    def silhouette(self) -> Silhouette:
        if self.k == self.cut:
            return self.sweep.silhouettes[self.k]
        return silhouettes(self.sweep.space.matrix, {self.k: self.groups})[self.k]

    @lazy
    def names(self) -> list[str]:
        """The name of each group, then the name for no group, so that `names[-1]` works."""
        by_number = dict(zip(self._merged[:-1], self._names_of_cut, strict=True))
        none = self.sweep.method.ungrouped
        names = [none, *(by_number[number] for number in sorted(by_number))]
        return [*numbered_if_repeated(names)[1:], none]

    def named(self, groups: Collection[int], name: str) -> NameSets:
        """`group_names` with this name for these groups. A blank gives back the automatic one."""
        parts = np.flatnonzero(np.isin(self._merged[:-1], list(groups))).tolist()
        return self._given.with_name(parts, name.strip())

    @lazy
    def _given(self) -> GivenNames:
        groups = self.sweep.partitions[self.cut]
        return GivenNames(self.settings.group_names, self.items.ids, groups)

    @lazy
    def _names_of_cut(self) -> list[str]:
        automatic = self.kind.group_names(self.items, self.sweep, self._given.groups)
        if self.distance.group == "team":
            automatic = [plain_name(group, "Team") for group in range(len(automatic))]
        return [self._given.by_group.get(group, name) for group, name in enumerate(automatic)]

    @lazy
    def _merged(self) -> Ints:
        if self.kind.merges_by_name and self.settings.group_names:
            return merged_by_name(self._names_of_cut)
        return np.append(np.arange(self.cut), -1)

    @lazy
    def known(self) -> pd.DataFrame:
        """A row per item and a column per known label, with the user's merges."""
        labels, merges = self.items.labels, self.settings.merged_labels
        return labels.apply(merged_label, args=(merges,)) if merges and labels.size else labels

    @lazy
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
            table.insert(3, "confidence", self.evidence.confidence[self.cut])
        table = table.join(self.items.facts.reset_index(drop=True))
        labels = self.known.reset_index(drop=True)
        return table.join(labels.rename(columns={name: f"{name} (label)" for name in table}))

    @property
    def everyone(self) -> pd.DataFrame:
        """Like `members`, but for all of the input. Texts come one per input row, in order."""
        return self.kind.everyone(self.items, self.members)

    @property
    def whole(self) -> pd.DataFrame | None:
        """Where these items are one part of a larger input, `id` and `group` for all of it.

        Those groups are found on the sparse graph, and are not the ones that `members` has.
        """
        whole = self.kind.whole(self.items, self.settings)
        return whole.groups if whole else None

    @property
    def distances(self) -> pd.DataFrame:
        """The columns `a`, `b` and `distance`, with a row per pair that has a distance."""
        if (pairs := self.kind.pairs(self.items, self.settings)) is not None:
            return pairs.astype({"a": str, "b": str})
        a, b = np.triu_indices(len(self.items.ids), 1)
        ids = pd.Index(self.items.ids)
        return pd.DataFrame({"a": ids[a], "b": ids[b], "distance": self.sweep.space.matrix[a, b]})

    @property
    def labels(self) -> list[str]:
        """The names of the known labels that any item has."""
        return list(self.known.dropna(axis=1, how="all").columns)

    def ami(self, label: str) -> float:
        """How well the groups match a known label: 0 is chance and 1 a full match."""
        return ami(*labelled(self.groups, self.known[label]))

    def regrouped(self, distance: str) -> "Result":
        """The same items by another distance, at its suggested k, and checked if these are."""
        untuned: dict[str, Any] = dict.fromkeys(["k", "max_k", "eps", "min_size"])
        settings = replace(self.settings, distance=distance, method="auto", **untuned)
        items, measure, memo = self.items, find_distance(self.items, distance), self.sweep.memo
        sweep = memo.get(distance, lambda: run_sweep(measure.space(items, settings), settings))
        evidence = self.evidence and memo.get(
            ("evidence", distance),
            lambda: gather_evidence(items, measure, sweep, settings, self.kind.recording),
        )
        return Result(items, replace(settings, group_names=()), sweep, evidence, self.origin)

    def recipe(self) -> str:
        """TOML that repeats this analysis, with its columns, its k and the names given."""
        k = self.cut if self.sweep.method.takes_k and self.cut > 1 else None
        if self.kind.is_part(self.items, self.settings):
            k = self.settings.k
        pinned = replace(self.settings, k=k, group_names=self._given.in_use, **self.origin.guesses)
        return write_recipe(pinned)

    def purity(self, label: str) -> pd.DataFrame:
        """By k: purity for a known label, and its chance band."""
        return self.sweep.memo.get(
            ("purity", label, self.settings.merged_labels),
            lambda: purity_curve(self.sweep.partitions, self.known[label], self.settings.seed),
        )

    def by_label(self, label: str) -> pd.DataFrame:
        """How many members of each group have each value of a known label."""
        values = self.known[label].fillna("(unknown)").to_numpy()
        table = pd.crosstab(self.groups % (self.k + 1), values)
        table = table[table.sum().sort_values(ascending=False, kind="stable").index]
        return table.rename(index=dict(enumerate(self.names))).rename_axis(
            index="group", columns=None
        )

    @lazy
    def notes(self) -> tuple[str, ...]:
        """Everything that was guessed, left out or decided on the way to these groups."""
        items, settings, space = self.items, self.settings, self.sweep.space
        notes = [*items.notes, *self.distance.notes(items, settings)]
        if self.evidence:
            notes += [*self.evidence.notes, *filter(None, [self.evidence.unevenness])]
        notes += filter(None, [self.choice])
        given = self._given.by_group.values()
        if unused := [repr(name) for name, *_ in settings.group_names if name not in given]:
            notes.append(
                f"Not used, for fitting none of these groups: the names {listing(unused)}."
            )
        if (study := self.kind.study).matches(settings):
            notes.append(study.note)
        if len(space.distinct) == 1:
            notes.append(f"All {items.plural} are identical under this distance.")
        elif self.k > 1 and only_outliers(space, self.groups):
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
            why = "Outliers, who are like nobody and in no group" if self.choice else "In no group"
            notes.append(f"{why}: {count(ungrouped, items.noun, items.plural)}.")
        return tuple(notes)


def _numbered(groups: Ints) -> pd.arrays.IntegerArray:
    return pd.arrays.IntegerArray(groups.astype(np.int64) + 1, groups < 0)
