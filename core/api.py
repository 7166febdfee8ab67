"""The functions that programs call. Their keyword options are the fields of `Settings`."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import pandas as pd

from .dataset import Dataset, Input
from .overview import Overview, overview
from .read import Source
from .result import Result
from .settings import Settings, with_options
from .trees.models import Models

File = str | PathLike[str]
Data = File | Sequence[File] | pd.DataFrame


def inspect(data: Data, *, labels: Data | None = None, **options: Any) -> Overview:
    """What was read from a file or DataFrame, and what was left out."""
    dataset, settings = prepare(data, labels, options)
    return overview(dataset, settings)


def cluster(data: Data, *, labels: Data | None = None, **options: Any) -> Result:
    """Group the people of a log. `result.members` has a row for each."""
    dataset, settings = prepare(data, labels, options)
    return dataset.result(settings)


def models(data: Data, **options: Any) -> Models:
    """One process tree per person, with what each omits."""
    dataset, settings = prepare(data, None, options)
    return dataset.models(settings)


def prepare(data: Data, labels: Data | None, options: dict[str, Any]) -> tuple[Dataset, Settings]:
    settings = with_options(Settings(), **options)
    return Dataset(_input(data), None if labels is None else _input(labels)), settings


def _input(data: Data) -> Input:
    if isinstance(data, pd.DataFrame):
        return data
    paths = [data] if isinstance(data, str | PathLike) else data
    return [Source.from_path(path) for path in paths]
