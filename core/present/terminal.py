"""A finding as text for a terminal, or as JSON."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pandas as pd

from ..base.words import printable
from ..model.chart import Chart
from ..model.finding import Block, Card, Finding, Heading, Listing, flattened
from ..model.formats import for_reading

SMALL_CHART = 45
"""A chart with at most this many rows of numbers is printed as those."""


def as_lines(finding: Finding) -> Iterator[str]:
    if finding.brief:
        yield from _lines(finding.brief())
        return
    yield printable(f"{finding.headline}. {finding.lead}")
    for title, section in finding.sections.items():
        blocks = [
            one for one in flattened(section()) if finding.charts or not isinstance(one, Chart)
        ]
        if lines := [*_lines(blocks)]:
            yield from ["", printable(title.upper()), *lines]


def as_json(finding: Finding) -> str:
    def records(table: pd.DataFrame) -> Any:
        return json.loads(table.to_json(orient="records", date_format="iso"))

    data = {**finding.data(), "notes": list(finding.notes)}
    return json.dumps(data, allow_nan=False, default=records)


def aligned(rows: Iterable[Sequence[object]]) -> list[str]:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def _lines(blocks: Sequence[Block]) -> Iterator[str]:
    for block in flattened(blocks):
        match block:
            case str():
                yield printable(block)
            case Heading(title, line):
                yield from ["", printable(f"{title}. {line}")]
            case Card(title, line, _, points):
                yield from map(
                    printable, [f"{title}: {line}".rstrip(), *(f"  - {p}" for p in points)]
                )
            case Listing(rows, title, _, most):
                yield from _table(rows.iloc[:most], title)
            case Chart() if len(block.numbers) <= SMALL_CHART:
                yield from _table(block.numbers, block.title)


def _table(rows: pd.DataFrame, title: str) -> list[str]:
    if rows.empty:
        return []
    cells = for_reading(rows).itertuples(index=False)
    return ["", *[printable(title)] * bool(title), *aligned([list(rows), *cells])]
