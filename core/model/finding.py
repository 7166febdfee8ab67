"""A finding, written once. The page, the command line and the report each show it in their way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from .chart import Chart


@dataclass(frozen=True)
class Heading:
    title: str
    line: str = ""


@dataclass(frozen=True)
class Card:
    title: str
    line: str
    colour: str
    points: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Listing:
    """A table to read."""

    rows: pd.DataFrame
    title: str = ""
    file: str = ""
    """The name to download it under."""
    most: int | None = None
    """How many rows to print, where nobody can scroll."""


Block = str | Heading | Listing | Card | Chart | tuple[Card | Chart, ...]
"""A tuple stands side by side where there is room."""
Section = Callable[[], Sequence[Block]]
"""Worked out only when it is shown, since some take long."""


@dataclass(frozen=True, eq=False)
class Finding:
    headline: str
    lead: str
    sections: Mapping[str, Section]
    """By title. A page gives each a tab."""
    notes: Sequence[str] = ()
    data: Callable[[], Mapping[str, Any]] = dict
    """The JSON. A DataFrame in it becomes a list of objects."""
    brief: Section | None = None
    """What the terminal shows, if not the headline and every section."""
    charts: bool = True
    """Whether the terminal shows the numbers of small charts."""


def flattened(blocks: Sequence[Block]) -> list[str | Heading | Listing | Card | Chart]:
    return [one for block in blocks for one in (block if isinstance(block, tuple) else [block])]
