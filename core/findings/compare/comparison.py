"""Which distance should I trust? It sees only items, their labels and the registries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...base.errors import InputError
from ...base.memo import lazy
from ...base.progress import muted, report
from ...base.words import count, listing
from ...kinds.registry import distances_for
from ...methods.clustering.registry import find_method
from ...methods.distance import MANY_ITEMS, Distance
from ...model.items import Items
from ...model.settings import Settings, Stage
from ...pipeline.dataset import Dataset
from . import answer
from .dbscan import dbscan_runs
from .labels import label_scores, usable_labels
from .trials import Setup, Trial

MOST_PAIRS = 50_000


@dataclass(frozen=True, eq=False)
class Comparison:
    setup: Setup
    distances: tuple[Distance, ...]
    trials: tuple[Trial, ...]
    """Best first."""
    curves: pd.DataFrame | None
    """With a label, by distance and k: purity, its chance band and AMI, under one method."""

    @lazy
    def answer(self) -> tuple[str, str]:
        """A headline and its grounds."""
        if self.setup.against is None:
            return answer.by_stability(self.trials)
        if fair := [*filter(self.setup.is_fair, self.trials)]:
            return answer.by_label(fair, self.setup.against)
        return "No fair test yet", "The only distance tried was learned from this label."

    @property
    def sentence(self) -> str:
        return "{}. {}".format(*self.answer)

    @lazy
    def ranking(self) -> pd.DataFrame:
        """A row for each of `trials`."""
        table = pd.DataFrame(
            {
                "distance": trial.distance.key,
                "method": trial.method,
                "k": trial.k,
                **trial.scores,
                "in no group": float((trial.groups < 0).mean()),
                "only outliers": not trial.splits,
            }
            for trial in self.trials
        )
        if "AMI" in table:
            table["beats chance"] = table["AMI"] > answer.luck(self.trials)
            table["learned from the label"] = [not self.setup.is_fair(t) for t in self.trials]
        return table

    def per_label(self, row: int = 0, *, merged: bool = False) -> pd.DataFrame:
        """Precision and recall for each value of the label, for a row of the ranking."""
        setup = self.setup
        if setup.label is None:
            raise InputError("Precision and recall need a known label. Add a column or a file.")
        label = setup.label if merged else setup.items.labels[setup.against]
        return label_scores(self.trials[row].groups, label)

    @property
    def has_merges(self) -> bool:
        setup = self.setup
        return (
            setup.label is not None
            and setup.label.nunique() < setup.items.labels[setup.against].nunique()
        )

    def dbscan(self, distance: str | None = None) -> pd.DataFrame:
        """DBSCAN across its settings, on the best distance unless another is named."""
        setup = self.setup
        settings = setup.plain(distance or self.trials[0].distance.key, "dbscan")
        return setup.dataset.remember(
            Stage.SWEEP,
            settings,
            ("dbscan runs", setup.against, settings.merged_labels),
            lambda: dbscan_runs(setup.dataset.space(settings), setup.label, settings),
        )

    @lazy
    def agreement(self) -> pd.DataFrame:
        """Spearman's correlation between each two distances, over the pairs that have one."""
        a, b = np.triu_indices(len(self.setup.items.ids), 1)
        if (measured := self.setup.space(self.distances[0]).measured) is not None:
            a, b = np.nonzero(np.triu(measured))
        if len(a) > MOST_PAIRS:
            rng = np.random.default_rng(self.setup.settings.seed)
            drawn = rng.choice(len(a), MOST_PAIRS, replace=False)
            a, b = a[drawn], b[drawn]
        pairs = pd.DataFrame({d.key: self.setup.space(d).matrix[a, b] for d in self.distances})
        return pairs.rank().corr().rename_axis("distance")

    @lazy
    def notes(self) -> tuple[str, ...]:
        items, settings = self.setup.items, self.setup.settings
        notes = [*items.notes, *(n for d in self.distances for n in d.notes(items, settings))]
        if (label := self.setup.label) is not None:
            if unknown := int(label.isna().sum()):
                some = count(unknown, items.noun, items.plural)
                notes.append(f"Grouped but not scored, for having no label: {some}.")
            values = set(items.labels[self.setup.against])
            if absent := [v for merge in settings.merged_labels for v in merge if v not in values]:
                notes.append(f"Not merged, for not being values of this label: {listing(absent)}.")
        if skipped := [d.label for d in on_request(items) if d not in self.distances]:
            notes.append(
                f"{listing(skipped)} runs only on request above {MANY_ITEMS} {items.plural}, "
                "since it can take minutes."
            )
        return tuple(dict.fromkeys(notes))


def compare_all(
    dataset: Dataset, settings: Settings, against: str | None = None, *, slow: bool = False
) -> Comparison:
    """`against` names a label: the first usable one by default, and none for ""."""
    items = dataset.items(settings)
    if against is None:
        against = next(iter(usable_labels(items)), None)
    if not against and settings.merged_labels and not usable_labels(items):
        raise InputError("There is no known label to merge values of.", setting="merged_labels")
    return compare_some(
        Setup(dataset, dataset.shown(settings), against or None), stages(items, slow=slow)[-1]
    )


def compare_some(setup: Setup, distances: Sequence[Distance]) -> Comparison:
    curve_method = setup.settings.method
    if not find_method(curve_method).takes_k:
        curve_method = setup.dataset.decided(replace(setup.settings, method="")).method
    trials, curves = [], {}
    for done, distance in enumerate(distances):
        report(f"Trying “{distance.label}”", done / len(distances))
        with muted():
            trials += setup.trials(distance)
            if setup.label is not None:
                curves[distance.key] = setup.curve(distance, curve_method)
    trials.sort(key=lambda trial: (setup.is_fair(trial), _merit(trial)), reverse=True)
    table = None
    if curves:
        table = pd.concat(curves, names=["distance"]).reset_index(level=0).reset_index(drop=True)
        table.insert(1, "method", curve_method)
    return Comparison(setup, tuple(distances), tuple(trials), table)


def stages(items: Items, *, slow: bool = False) -> list[tuple[Distance, ...]]:
    """Growing sets of distances, so that the quick ones can be shown first."""
    wanted = [d for d in distances_for(items).values() if slow or d not in on_request(items)]
    quick = tuple(distance for distance in wanted if not distance.needs_trees)
    most = tuple(distance for distance in wanted if not distance.slow)
    first = quick[:1] if len(items.ids) > MANY_ITEMS else quick
    return [*dict.fromkeys(stage for stage in (first, quick, most, tuple(wanted)) if stage)]


def on_request(items: Items) -> list[Distance]:
    return [d for d in distances_for(items).values() if d.too_slow_for(items)]


def _merit(trial: Trial) -> tuple[float, ...]:
    """Ties keep the registries' order. Setting the same outliers aside is stable, but no merit."""
    if "AMI" in trial.scores:
        return (round(trial.scores["AMI"], 9),)
    return trial.splits, round(trial.scores["stability"], 9)
