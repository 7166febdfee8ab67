"""The functions that programs call. Their keyword options are the fields of `Settings`."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from os import PathLike
from typing import Any

import pandas as pd

from .base.errors import InputError
from .findings.changes.changes import Changes
from .findings.compare.comparison import Comparison, compare_all
from .findings.identify.identification import Identification, identification
from .findings.work.work import Work
from .kinds.inputs import Input
from .kinds.kind import Overview
from .kinds.modules.kind import MODULES
from .kinds.people.kind import models_of
from .kinds.texts.kind import TEXTS
from .methods.trees.models import Models
from .model.settings import Settings
from .pipeline.dataset import Dataset
from .pipeline.recipes.opening import open_recipe
from .pipeline.result import Result
from .present.report import write_report
from .read.files.paths import sources_at
from .read.sources.source import Source

File = str | PathLike[str]
Data = File | Sequence[File] | pd.DataFrame


@dataclass(frozen=True, eq=False)
class Groups(Result):
    """A result that can also write its report, which is made of findings on it."""

    def report(self) -> str:
        """One HTML page that needs no network."""
        return write_report(self)


class Workings(Work):
    def report(self) -> str:
        """One HTML page that needs no network."""
        if self.groups is None:
            raise InputError("A report takes at least three people, to group them.")
        return write_report(self.groups)


def inspect(data: Data, *, labels: Data | None = None, **options: Any) -> Overview:
    """What was read from a file or DataFrame, and what was left out."""
    dataset, settings = prepare(data, labels, options)
    return dataset.overview(settings)


def cluster(
    data: Data, *, labels: Data | None = None, quick: bool = False, **options: Any
) -> Groups:
    """Group people, modules or texts. `quick` skips the resampling behind the verdict."""
    dataset, settings = prepare(data, labels, options)
    result = dataset.result(settings, check=not quick)
    return Groups(*(getattr(result, part.name) for part in fields(result)))


def compare(
    data: Data,
    *,
    labels: Data | None = None,
    against: str | None = None,
    slow: bool = False,
    **options: Any,
) -> Comparison:
    """Rank every distance and method against a known label, or without one by stability.

    `against` names the label: the first by default, and none for "". `slow` keeps the slowest
    distances in even when there are many people.
    """
    dataset, settings = prepare(data, labels, options)
    return compare_all(dataset, settings, against, slow=slow)


def identify(data: Data, *, unknown: Data | None = None, **options: Any) -> Identification:
    """How well sessions identify people. With `unknown`, `answers` ranks candidates for those."""
    found = identification(*prepare(data, None, options | {"kind": "people"}))
    return found if unknown is None else replace(found, unknown=Dataset(_input(unknown)))


def work(
    data: Data, *, labels: Data | None = None, quick: bool = False, **options: Any
) -> Workings:
    """What rests on one person, who could cover, and who hands work to whom."""
    found = Workings.within(*prepare(data, labels, options | {"kind": "people"}), check=not quick)
    found.require_known()
    return found


def changes(
    data: Data, *, labels: Data | None = None, quick: bool = False, **options: Any
) -> Changes:
    """Who changed role and when, what shifted for everyone, and who joined or left."""
    dataset, settings = prepare(data, labels, options | {"kind": "people"})
    found = Changes(Workings.of(dataset.result(settings, check=not quick)))
    found.require_known()
    return found


def models(data: Data, **options: Any) -> Models:
    """One process tree per person, with what each omits."""
    dataset, settings = prepare(data, None, options | {"kind": "people"})
    return models_of(dataset, settings)


def prepare(
    data: Data, labels: Data | None, options: dict[str, Any], *, may_switch: bool = False
) -> tuple[Dataset, Settings]:
    """The data, and the settings of a recipe, changed by a preset and then by single options.

    With `may_switch`, it can later be read as another kind.
    """
    options = dict(options)
    recipe, preset, similar = (options.pop(name, None) for name in ("recipe", "preset", "similar"))
    if preset not in (None, "study"):
        raise InputError(f"There is no preset {preset!r}. The only one is 'study'.")
    label_input, pair_input = (None if file is None else _input(file) for file in (labels, similar))
    dataset = Dataset(
        _input(data, lines=may_switch or options.get("kind") != "people"), label_input, pair_input
    )
    settings = (
        open_recipe(Source.from_path(recipe), dataset, **options) if recipe else Settings(**options)
    )
    settings.require_kind(dataset.kind(settings).key)
    dataset.require_use(settings, options)
    kind = dataset.kind(settings)
    if similar is not None and kind is not MODULES:
        raise InputError(
            f"Known pairs are for modules, and this data was read as {kind.key}. "
            "Leave the pairs out, or group modules.",
            setting="kind",
        )
    if labels is not None and kind is TEXTS:
        raise InputError(
            "Texts take their known labels from a column, not a file.", setting="label"
        )
    if preset:
        settings = replace(settings, **{**kind.study.settings, **options})
    return dataset, dataset.decided(settings)


def _input(data: Data, *, lines: bool = True) -> Input:
    if isinstance(data, pd.DataFrame):
        return data
    paths = [data] if isinstance(data, str | PathLike) else data
    return [source for path in paths for source in sources_at(path, lines=lines)]
