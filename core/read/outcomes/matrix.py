"""Tables with a row per token and a column per module, or the other way round."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from ..columns.full_names import name_parts
from ..columns.vocabulary import ACTIVITY, ACTOR, is_known, words
from ..tables.coded import BLANK, Coded
from ..tables.table import TEXT, Table
from .scales import MARKS, MIN_READABLE, find_scale
from .vocabulary import MODULE, NOT_OUTCOMES, OUTCOME, TOKEN

MIN_COLUMNS = 3
_OPENING_CELLS = 100_000
_COLUMNS_EXAMINED = 300
_WIDEST_RATIO = 50
_SUBTOTAL = re.compile(r"(?i)\D*\b(total|gesamt|(current|final) (score|points|grade))( ?[(\[].*)?")
"""Such as "Course total (Real)" or "Assignments Current Score"."""


def opening(table: Table) -> Table:
    """Enough rows to guess from."""
    return table.head(max(_OPENING_CELLS // len(table.cells.columns), 20))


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
    sizes = np.abs(scale.values)[codes]
    lows, tops = np.fmin.reduce(sizes, axis=1), np.fmax.reduce(sizes, axis=1)
    # A column that is wholly on another scale, such as yes and no, says something else.
    marks = cells.names.str.lower().isin({"", *MARKS})
    fits &= ~np.isnan(tops) | marks[codes].all(axis=1)
    if not np.isnan(tops).all():
        # Ids and timestamps are numbers too, but even the least of them dwarfs the outcomes.
        fits &= ~(lows > max(1000, _WIDEST_RATIO * np.nanmedian(tops)))
    headers = [header for header, fit in zip(headers, fits, strict=True) if fit]
    # With nothing to add up, "Maths total" and "Art total" are themselves the modules.
    parts = [header for header in headers if not _SUBTOTAL.fullmatch(header)]
    return parts if len(parts) >= MIN_COLUMNS else headers


def _names_tokens(header: str) -> bool:
    if "id" in words(header) and not any(map(str.isdigit, header)):
        return True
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
    if len(named) != 1 and name_parts(table.cells.columns):
        # Many students share a first or a last name.
        people = [h for h in others if ACTOR.fit(h) and not any(map(str.isdigit, h))]
        return max([first, *people], key=lambda header: table.cells[header].nunique())
    return named[0] if len(named) == 1 else first


def looks_like_matrix(table: Table) -> bool:
    """One column has distinct ids, and most others hold outcomes on one scale."""
    table = opening(table)
    table = replace(table, cells=table.cells.iloc[:, :_COLUMNS_EXAMINED])
    first, columns = id_header(table), table.cells.columns
    ids = table.cells[first][table.cells[first] != ""]
    if len(columns) <= MIN_COLUMNS or ids.nunique() < max(0.8 * len(table.cells), 2):
        return False
    # A wide export of events has many numeric columns too, but it names its actions.
    if any(ACTIVITY.fit(h) >= 50 and not re.search(r"\d", h) for h in columns):
        return False
    # Blank columns prove nothing: an issue tracker exports dozens of unused fields.
    filled = set(columns[(table.cells != "").any()])
    headers = [header for header in outcome_headers(table, [first]) if header in filled]
    # A gradebook also says who each student is, and adds up their marks.
    usual = {part for parts in name_parts(columns).values() for part in parts}
    usual |= {h for h in columns if ACTOR.fit(h) or _names_tokens(h) or _SUBTOTAL.fullmatch(h)}
    others = filled - usual - {first, *headers}
    roles = sum(is_known(h) or (OUTCOME.fit(h) >= 50 and h.isalpha()) for h in headers)
    if len(headers) < max(MIN_COLUMNS, len(others)) or roles > len(headers) / 4:
        return False
    cells = stacked(table, headers)
    values = np.nan_to_num(np.abs(find_scale(cells).values))
    tops = values[cells.codes].reshape(len(headers), -1).max(axis=1)
    tops = tops[tops > 0]
    return bool(len(tops) and np.quantile(tops, 0.9) <= _WIDEST_RATIO * np.quantile(tops, 0.1))
