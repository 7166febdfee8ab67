"""The functions that programs call. Their keyword options are the fields of `Settings`."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from .comparison import Comparison, compare_all
from .dataset import Dataset, Input
from .identification import Identification, identification
from .overview import Overview, overview
from .read import Source, sources_at
from .recipe import read_recipe
from .result import Result
from .settings import Settings, with_options
from .trees.models import Models

File = str | PathLike[str]
Data = File | Sequence[File] | pd.DataFrame


def inspect(data: Data, *, labels: Data | None = None, **options: Any) -> Overview:
    """What was read from a file or DataFrame, and what was left out."""
    dataset, settings = prepare(data, labels, options)
    return overview(dataset, settings)


def cluster(
    data: Data, *, labels: Data | None = None, quick: bool = False, **options: Any
) -> Result:
    """Group the people of a log. `quick` skips the resampling behind the verdict."""
    dataset, settings = prepare(data, labels, options)
    return dataset.result(settings, check=not quick)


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
    found = identification(*prepare(data, None, options))
    return found if unknown is None else replace(found, unknown=Dataset(_input(unknown)))


def models(data: Data, **options: Any) -> Models:
    """One process tree per person, with what each omits."""
    dataset, settings = prepare(data, None, options)
    return dataset.models(settings)


def prepare(data: Data, labels: Data | None, options: dict[str, Any]) -> tuple[Dataset, Settings]:
    settings = settings_from(**options)
    return Dataset(_input(data), None if labels is None else _input(labels)), settings


def settings_from(*, recipe: File | None = None, **options: Any) -> Settings:
    """A recipe's settings, or the defaults, changed by the options."""
    return with_options(
        read_recipe(Source.from_path(Path(recipe))) if recipe else Settings(), **options
    )


def _input(data: Data) -> Input:
    if isinstance(data, pd.DataFrame):
        return data
    paths = [data] if isinstance(data, str | PathLike) else data
    return [source for path in paths for source in sources_at(path)]
