"""One distance, tried with every clustering method."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, TypeVar

import pandas as pd

from ...base.arrays import Floats, Ints
from ...base.memo import lazy
from ...methods.clustering.registry import METHODS
from ...methods.clustering.space import Space
from ...methods.clustering.sweep import groups_for, only_outliers
from ...methods.distance import Distance
from ...methods.evidence.purity import ami, amis, labelled, match, purity_curve, shuffles
from ...methods.evidence.stability import RUNS, draw_halves, reruns
from ...model.items import Items
from ...model.settings import Settings, Stage
from ...pipeline.dataset import Dataset
from ...read.tables.table import find_name
from .labels import find_label

T = TypeVar("T")

CURVE_K = 50
TREE_RUNS = 4


@dataclass(frozen=True, eq=False)
class Trial:
    """The groups by one distance and one method."""

    distance: Distance
    method: str
    groups: Ints
    splits: bool
    """Whether there are groups, and not one crowd with a few outliers."""
    scores: dict[str, float]
    shuffled: Floats | None = None
    """With a label, the AMI under each shuffle of it."""

    @property
    def k(self) -> int:
        return int(self.groups.max()) + 1

    @property
    def choices(self) -> dict[str, Any]:
        """The settings that give these groups."""
        k = self.k if METHODS[self.method].takes_k and self.k > 1 else None
        chosen = {"distance": self.distance.key, "method": self.method, "k": k}
        return chosen | {"eps": None, "min_size": None}


@dataclass(frozen=True, eq=False)
class Setup:
    """What every distance is tried on. Results are remembered by the dataset."""

    dataset: Dataset
    settings: Settings
    against: str | None
    """The name of a known label, or `None` to go by stability."""

    @lazy
    def items(self) -> Items:
        return self.dataset.items(self.settings)

    @lazy
    def label(self) -> "pd.Series[str] | None":
        if self.against is None:
            return None
        return find_label(self.items, self.against, self.settings.merged_labels)

    @property
    def most_k(self) -> int:
        return max(2, min(CURVE_K, len(self.items.ids) - 1))

    @property
    def k(self) -> int | None:
        """With a label, one k for all: choosing each method's best would flatter it."""
        if self.label is None:
            return self.settings.k
        return self.settings.k or min(self.label.nunique(), self.most_k)

    def is_fair(self, trial: Trial) -> bool:
        """Whether its distance was not learned from the label."""
        taught = self.space(trial.distance).learned_from
        return self.against is None or find_name(self.against, taught) is None

    def space(self, distance: Distance) -> Space:
        return self.dataset.space(self.plain(distance.key))

    def plain(self, distance: str, method: str = Settings.method) -> Settings:
        """The settings for a distance and a method, without any tuning."""
        untuned = replace(self.settings, k=None, eps=None, min_size=None)
        return replace(untuned, distance=distance, method=method)

    def trials(self, distance: Distance) -> list[Trial]:
        def run() -> list[Trial]:
            if self.label is None:
                return self._by_stability(distance)
            return [self._by_label(distance, method, self.label) for method in METHODS]

        return self._remember(self.plain(distance.key), ("trials", self.k), run)

    def curve(self, distance: Distance, method: str) -> pd.DataFrame:
        """By k: purity, its chance band and AMI."""
        label, settings = self.label, replace(self.plain(distance.key, method), max_k=CURVE_K)
        assert label is not None

        def measure() -> pd.DataFrame:
            partitions = self.dataset.sweep(settings).partitions
            scores = [ami(*labelled(groups, label)) for groups in partitions.values()]
            return purity_curve(partitions, label, settings.seed).assign(AMI=scores).reset_index()

        return self._remember(settings, "curve", measure)

    def _remember(self, settings: Settings, what: Hashable, make: Callable[[], T]) -> T:
        key = what, self.against, self.against and settings.merged_labels
        return self.dataset.remember(Stage.SWEEP, settings, key, make)

    def _by_label(self, distance: Distance, method: str, label: "pd.Series[str]") -> Trial:
        settings = self.plain(distance.key, method)
        groups = groups_for(self.space(distance), settings, self.k or 2)
        scored, codes = labelled(groups, label)
        shuffled = amis(scored, shuffles(codes, settings.seed))
        splits = not only_outliers(self.space(distance), groups)
        return Trial(
            distance, method, groups, splits, match(groups, label, settings.seed), shuffled
        )

    def _by_stability(self, distance: Distance) -> list[Trial]:
        plans = {method: self.plain(distance.key, method) for method in METHODS}
        ks = {m: self.k or self.dataset.sweep(settings).best_k for m, settings in plans.items()}

        def group(space: Space) -> dict[str, Ints]:
            return {method: groups_for(space, plans[method], k) for method, k in ks.items()}

        # Remembered, so that all tree distances share each half's trees.
        draws = self._remember(
            self.plain(Settings.distance),
            "halves",
            lambda: list(draw_halves(self.items, self.settings.seed)),
        )
        times = TREE_RUNS if distance.needs_trees else RUNS
        runs = list(reruns(draws, distance, self.settings, group, times))
        space = self.space(distance)
        return [
            Trial(
                distance,
                method,
                groups,
                not only_outliers(space, groups),
                {"stability": fmean(run.agreement(method) for run in runs)},
            )
            for method, groups in group(space).items()
        ]
