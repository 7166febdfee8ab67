"""Reads CSV and its relatives."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ....base.arrays import Bools
from ....base.errors import InputError
from ....base.progress import report
from ....base.words import count
from ....model.settings import Settings
from ...columns.vocabulary import is_known
from ...sources.encoding import as_utf8
from ...sources.source import Source
from ...tables.chunks import map_chunks
from ...tables.table import Table, name_lines, text_frame
from .cut_off import ROWS_COMPARED, ends_early
from .layout import DELIMITERS, Layout, find_layout
from .records import Records, split_records

_DELIMITER_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "bar": "|"}
_PADDING = " \t\ufeff"
_OPENING_BYTES = 60_000


def read_delimited(source: Source, settings: Settings) -> Table:
    name = source.name
    report(f"Reading {name}", 0)
    data, notes = as_utf8(source, settings.encoding)
    opening = data[:_OPENING_BYTES].decode(errors="ignore")
    layout = find_layout(opening, _delimiters(settings.delimiter))
    if layout is None:
        raise InputError(f"{name} is empty. Export the log again.")
    report(f"Reading {name}", 0.3)
    records = split_records(data, layout, source)
    if _is_cut_off(data, records, layout):
        raise InputError(
            f"{name} is cut off: it ends inside the row on line {records.lines[-1]}. Download or "
            "export it again. If that row is whole, add a line end after it."
        )
    return _tabulate(name, records, layout, notes, "line")


def _is_cut_off(data: bytes, records: Records, layout: Layout) -> bool:
    last_line = data[data.rfind(b"\n") + 1 :]
    if not last_line.strip(f"{layout.delimiter} \t".encode()) or not len(records.cells):
        return False
    cells = pd.Series(records.cells[-1][-ROWS_COMPARED:], dtype="str").str.strip()
    delimiter = re.escape(layout.delimiter.encode())
    in_quotes = last_line.count(b'"') % 2 and re.search(rb'(^|%b)"[^"]*$' % delimiter, last_line)
    is_one_line = "\n" not in "".join(column[-1].as_py() for column in records.cells.columns)
    return bool(
        records.surplus[-1] < 0
        or (in_quotes and is_one_line)
        or ends_early(layout.headers[-1], cells)
    )


def read_sheet(source: Source, text: str, height: int) -> Table:
    """A sheet of `height` rows that was written out as strict CSV."""
    layout = find_layout(text[:_OPENING_BYTES], ",")
    if layout is None:
        raise InputError(f"{source.name} has no table at the top of its sheet. Move it there.")
    records = split_records(text.encode(), replace(layout, spaced_quotes=False), source)
    rows = np.arange(height - len(records.lines), height) + 1
    return _tabulate(source.name, replace(records, lines=rows), layout, [], "row")


def _tabulate(name: str, records: Records, layout: Layout, notes: list[str], unit: str) -> Table:
    if layout.title_lines:
        notes.append(f"Skipped {count(layout.title_lines, unit)} above the table in {name}.")
    if not any(layout.headers):
        notes.append(f"{name} has no header, so its columns are numbered.")
    keep = ~_filler(records.cells, layout.headers) & (records.surplus <= 0)
    long, short = records.lines[records.surplus > 0], records.lines[keep & (records.surplus < 0)]
    if len(long) > max(1, keep.sum() / 10) or (len(long) and not keep.any()):
        raise InputError(
            f"{name} has more cells than headers on {name_lines(long)}. Put values that contain "
            f"{layout.delimiter!r} in quotation marks, or choose another delimiter.",
            setting="delimiter",
        )
    if not keep.any():
        raise InputError(f"{name} has a header but no rows below it. Export the log again.")
    for lines, sentence in (
        (long, "Left out {} with more cells than headers ({})."),
        (short, "Added blanks at the end of {} with fewer cells than headers ({})."),
    ):
        if len(lines):
            notes.append(sentence.format(count(len(lines), "row"), name_lines(lines)))

    cells = records.cells if keep.all() else records.cells.filter(keep)
    used = [
        position
        for position, header in enumerate(layout.headers)
        if header or pc.any(pc.not_equal(cells[position], "")).as_py()
    ]
    if len(used) == 1:
        _check_split(name, layout.headers[used[0]])
    frame = text_frame(layout.headers, cells.columns).iloc[:, used]
    dropped = {"too many cells": len(long)} if len(long) else {}
    lines = records.lines if keep.all() else records.lines[keep]
    return Table(name, frame, lines, tuple(notes), dropped, unit)


def _check_split(name: str, header: str) -> None:
    """A spreadsheet that expects another delimiter puts each line in one cell, and saves it so."""
    if sum(map(is_known, re.split(f"[{DELIMITERS}]", header))) > 1:
        raise InputError(
            f"Each row of {name} is a single cell, as in {header[:60]!r}. Choose another "
            "delimiter, or if a spreadsheet saved it so, use the original export.",
            setting="delimiter",
        )


def _delimiters(wanted: str | None) -> str:
    if not wanted:
        return DELIMITERS
    delimiter = _DELIMITER_NAMES.get(wanted.lower(), wanted)
    if len(delimiter) > 1 or not delimiter.isascii() or delimiter in '"\r\n\0':
        raise InputError(
            f"{wanted!r} cannot be a delimiter. Give one character, or the word tab.",
            setting="delimiter",
        )
    return delimiter


def _filler(records: pa.Table, headers: list[str]) -> Bools:
    """Blank rows, and the repeated headers of files that were pasted together."""

    def blank_or_header(chunk: pa.Array) -> pa.Array:
        trimmed = pc.utf8_trim(chunk, _PADDING)
        return pc.or_(pc.equal(pc.binary_length(trimmed), 0), pc.equal(trimmed, headers[0]))

    filler = np.zeros(len(records), dtype=bool)
    suspects = np.flatnonzero(map_chunks(blank_or_header, records[0], bool))
    if not len(suspects):
        return filler
    first = pc.utf8_trim(records[0].take(suspects), _PADDING)
    for wanted in ([""] * len(headers), headers):
        rows = suspects[pc.equal(first, wanted[0]).to_numpy()]
        for column, value in zip(records.columns[1:], wanted[1:], strict=True):
            if len(rows):
                rows = rows[pc.equal(pc.utf8_trim_whitespace(column.take(rows)), value).to_numpy()]
        filler[rows] = True
    return filler
