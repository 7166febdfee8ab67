"""Tables with a row per token and a column per module, or the other way round."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from ..coded import BLANK, Coded
from ..table import TEXT, Table
from ..vocabulary import ACTIVITY, is_known
from .scales import MIN_READABLE, find_scale
from .vocabulary import MODULE, NOT_OUTCOMES, OUTCOME, TOKEN

MIN_COLUMNS = 3
_OPENING_CELLS = 100_000
_WIDEST_RATIO = 50


def opening(table: Table) -> Table:
    """Enough rows to guess from."""
    rows = max(_OPENING_CELLS // len(table.cells.columns), 20)
    return replace(table, cells=table.cells.head(rows), lines=table.lines[:rows])


def stacked(table: Table, headers: Sequence[str]) -> Coded:
    """The cells of these columns, one column after the other."""
    chunks = [chunk for header in headers for chunk in table.text(header).chunks]
    return Coded.of(pa.chunked_array(chunks, TEXT))


def is_summary(name: str) -> bool:
    """Such as "Total" or "Credits", but not "Year 1" or "Number theory"."""
    return NOT_OUTCOMES.fit(name) >= 50 and not any(map(str.isdigit, name))


def outcome_headers(table: Table, ids: Collection[str]) -> list[str]:
    """The columns whose cells are mostly outcomes or marks, or all blank."""
    headers = [
        header
        for header in table.cells.columns
        if header not in ids and not is_summary(header) and not _names_tokens(header)
    ]
    if not headers:
        return []
    cells = stacked(table, headers)
    scale = find_scale(cells)
    codes = cells.codes.reshape(len(headers), -1)
    known = (~np.isnan(scale.values) | scale.recognised)[codes].sum(axis=1)
    fits = known >= MIN_READABLE * (codes != BLANK).sum(axis=1)
    return [header for header, fit in zip(headers, fits, strict=True) if fit]


def _names_tokens(header: str) -> bool:
    return TOKEN.fit(header) >= 50 and bool(re.search(r"(id|no|nr|number)$", header, re.I))


def id_header(table: Table) -> str:
    """The first column, unless just one other is headed like "student" or "course"."""
    first, *others = table.cells.columns
    if TOKEN.fit(first) or MODULE.fit(first):
        return first
    named = [
        header
        for header in others
        if (TOKEN.fit(header) >= 50 or header.casefold() in ("module", "course"))
        and not any(map(str.isdigit, header))
    ]
    return named[0] if len(named) == 1 else first


def looks_like_matrix(table: Table) -> bool:
    """One column has distinct ids, and most others hold outcomes on one scale."""
    table = opening(table)
    first, others = id_header(table), len(table.cells.columns) - 1
    ids = table.cells[first][table.cells[first] != ""]
    if others < MIN_COLUMNS or ids.nunique() < max(0.8 * len(table.cells), 2):
        return False
    headers = outcome_headers(table, [first])
    # A wide export of events has many numeric or blank columns too, but it names its actions.
    if any(ACTIVITY.fit(h) >= 50 and not re.search(r"\d", h) for h in table.cells.columns):
        return False
    roles = sum(is_known(h) or (OUTCOME.fit(h) >= 50 and h.isalpha()) for h in headers)
    if len(headers) < max(MIN_COLUMNS, others / 2) or roles > len(headers) / 4:
        return False
    cells = stacked(table, headers)
    values = np.nan_to_num(np.abs(find_scale(cells).values))
    tops = values[cells.codes].reshape(len(headers), -1).max(axis=1)
    tops = tops[tops > 0]
    return bool(len(tops) and np.quantile(tops, 0.9) <= _WIDEST_RATIO * np.quantile(tops, 0.1))
