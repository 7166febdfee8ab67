"""Applies a recipe of any version to a data set."""

from dataclasses import replace
from typing import Any

from ...model.recipe import read_recipe
from ...model.settings import PARTS, Settings
from ...read.sources.source import Source
from ..dataset import Dataset
from .version_1 import as_read_then, upgrade


def open_recipe(source: Source, dataset: Dataset, **options: Any) -> Settings:
    """Options win over the recipe."""
    settings, version = read_recipe(source.name, source.data)
    if version > 1:
        return replace(settings, **options)
    # The dashboard left in the settings of other kinds of data, where they did nothing.
    settings = settings.only(PARTS.get(settings.kind or "", Settings))
    settings = as_read_then(settings, dataset)
    fingerprints = settings.group_names * ("group_names" not in options)
    return upgrade(replace(replace(settings, group_names=()), **options), fingerprints, dataset)
