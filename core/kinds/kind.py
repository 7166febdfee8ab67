"""What a kind of input supplies to the spine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..items import Items
from ..privacy.names import Names
from ..read import Table
from ..settings import Settings

if TYPE_CHECKING:
    from ..dataset import Dataset
    from ..report import Section
    from ..result import Result


@dataclass(frozen=True, kw_only=True)
class Overview(ABC):
    """What was read. Each kind adds its own counts, and the fields are its JSON."""

    rows_read: int
    dropped: dict[str, int]
    columns: dict[str, list[str]]
    """The headers in use, by role."""
    labels: list[str]
    notes: tuple[str, ...]

    @property
    @abstractmethod
    def figures(self) -> dict[str, str]:
        """A few counts, ready to show."""


@dataclass(frozen=True, kw_only=True)
class Preset:
    """A study's own method."""

    settings: Mapping[str, Any]
    note: str
    """What it is, and which of its rules are ours."""

    def matches(self, settings: Settings) -> bool:
        return all(getattr(settings, name) == value for name, value in self.settings.items())


@dataclass(frozen=True, kw_only=True)
class Kind:
    key: str
    """The `plural` of its items."""
    named_by: tuple[str, ...]
    """Settings that, when given, mean this kind."""
    fits: Callable[[Table], float]
    """How recognisably the table is of this kind with no settings: 0 for not, and usually 1."""
    items: Callable[["Dataset", Settings], Items]
    overview: Callable[["Dataset", Settings], Overview]
    guesses: Callable[["Dataset", Settings], dict[str, Any]]
    """The settings that were guessed from the data, for the recipe to pin."""
    names: Callable[["Dataset", Settings], Names]
    """What pseudonyms must hide."""
    defaults: Callable[["Dataset", Settings], tuple[str, str]]
    """The distance and the method."""
    study: Preset
    everyone: Callable[["Result"], pd.DataFrame] = lambda result: result.members
    """An `id` and `group` for all of the input, where the items are only a part of it."""
    sections: Callable[["Result"], list["Section"]] = lambda result: []
    """What this kind adds to the report."""
