"""Either layout as one entry per module, token and outcome, still as written."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.words import count, listing
from ..tables.coded import BLANK, Coded, join
from ..tables.table import Table
from .columns import BY_MODULE, LONG, OutcomeColumns
from .matrix import is_summary, outcome_headers, stacked

_QUESTIONS = {
    "module": "Which columns name the module, such as a course or a test? Several can be joined.",
    "token": "Which column says who or what took the modules, such as a student or a build?",
    "outcome": "Which column holds the outcome, such as a grade, a score, or pass and fail?",
}


@dataclass(frozen=True, eq=False)
class Entries:
    module: Coded
    token: Coded
    outcome: Coded
    row: Ints
    """Each entry's row in the table."""
    unit: str
    others: list[str]
    """The columns that may describe the modules."""
    notes: list[str]


def entries_of(table: Table, columns: OutcomeColumns) -> Entries:
    return _long(table, columns) if columns.rows == LONG else _matrix(table, columns)


def _long(table: Table, columns: OutcomeColumns) -> Entries:
    for role, question in _QUESTIONS.items():
        if not getattr(columns, role):
            raise InputError(f"The headers of {table.name} leave it open. {question}", setting=role)
    assert columns.token and columns.outcome
    used = [*columns.module, columns.token, columns.outcome]
    if len(set(used)) < len(used):
        raise InputError("The module, who took it and the outcome each need a column of their own.")
    parts = columns.module if len(columns.module) > 1 else ()
    return Entries(
        join([table.coded(header) for header in columns.module]),
        table.coded(columns.token),
        table.coded(columns.outcome),
        np.arange(len(table.cells)),
        "row",
        [*parts, *(header for header in table.cells.columns if header not in used)],
        [
            f"Modules are named by {listing([*map(repr, columns.module)])}, and those who took "
            f"them by {columns.token!r}. The outcome is {columns.outcome!r}."
        ],
    )


def _is_made_up(header: str, table: Table) -> bool:
    """Whether the file's own header is blank or a repeat. "Essay (1042)" alone is neither."""
    stem = re.sub(r" \(\d+\)$", "", header)
    return bool(re.fullmatch(r"Column \d+", header)) or (stem != header and stem in table.cells)


def _matrix(table: Table, columns: OutcomeColumns) -> Entries:
    by_module = columns.rows == BY_MODULE
    ids = columns.module if by_module else (str(columns.token),)
    down, across = ("module", "participant") if by_module else ("participant", "module")
    headers = outcome_headers(table, ids)
    if len(headers) < 2:
        raise InputError(
            f"{table.name} has no column of outcomes per {across}. Choose what a row stands for.",
            setting="rows",
        )
    if sum(_is_made_up(header, table) for header in headers) > len(headers) / 4:
        raise InputError(
            f"The row of {table.name} that names each {across} was not found, or names repeat. "
            "Put it first, with a distinct name over each column."
        )
    notes = [
        f"Read as a matrix, with a row per {down} and a column per {across}. If it is the other "
        "way round, change what a row stands for."
    ]
    others = [h for h in table.cells.columns if h not in {*headers, *ids}]
    if others:
        # The headers of tokens are not shown.
        names = "" if by_module else f" ({listing([*map(repr, others)])})"
        notes.append(f"Took no outcomes from {count(len(others), 'column')}{names}.")
    rows = join([table.coded(header) for header in ids])
    summary = np.array([is_summary(name) for name in rows.names])[rows.codes]
    if summary.any():
        where = table.where(np.flatnonzero(summary))
        notes.append(
            f"Left out {count(int(summary.sum()), 'row')} of totals or the like ({where})."
        )
    cells = stacked(table, headers)
    filled = (cells.codes != BLANK) & ~np.tile(summary, len(headers))
    column, row = np.divmod(np.flatnonzero(filled), len(table.cells))
    sides = [Coded(rows.codes[row], rows.names), Coded.renamed(column, pd.Index(headers))]
    module, token = sides if by_module else sides[::-1]
    described = [*(ids if len(ids) > 1 else ()), *others] if by_module else []
    return Entries(module, token, cells.take(filled), row, "cell", described, notes)
