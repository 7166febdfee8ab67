"""Reads CSV and its relatives."""

import codecs
import csv
from collections import deque

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ..arrays import Bools, Ints
from ..errors import InputError
from ..progress import report
from ..settings import Settings
from ..words import count
from .layout import DELIMITERS, Layout, find_layout
from .source import Source
from .table import TEXT, Table, name_lines, text_frame

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_DELIMITER_NAMES = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "bar": "|"}
_OPENING_BYTES = 60_000


def read_delimited(source: Source, settings: Settings) -> Table:
    name = source.name
    report(f"Reading {name}", 0)
    data = _as_utf8(source, settings.encoding)
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    opening = data[:_OPENING_BYTES].decode(errors="ignore")
    layout = find_layout(opening, _delimiters(settings.delimiter))
    if layout is None:
        raise InputError(f"{name} is empty. Export the log again.")
    start = 0
    for _ in range(layout.body_line):
        start = data.find(b"\n", start) + 1 or len(data)

    report(f"Reading {name}", 0.3)
    try:
        records, overlong = _parse(pa.py_buffer(data)[start:], layout)
    except (pa.ArrowInvalid, csv.Error) as error:
        raise InputError(
            f"{name} has a cell that is too long to read. Look for a quotation mark that is "
            "never closed."
        ) from error
    report(f"Reading {name}", 0.9)
    lines = _first_lines(records, data, start, layout, name)
    keep = ~(_filler(records, layout.headers) | overlong)
    if overlong.sum() > max(1, keep.sum() / 10) or (overlong.any() and not keep.any()):
        raise InputError(
            f"{name} has more cells than headers on {name_lines(lines[overlong])}. Put values "
            f"that contain {layout.delimiter!r} in quotation marks, or choose another delimiter.",
            setting="delimiter",
        )
    if not keep.any():
        raise InputError(f"{name} has a header but no rows below it. Export the log again.")

    notes = []
    if layout.title_lines:
        notes.append(f"Skipped {count(layout.title_lines, 'line')} above the table in {name}.")
    if not any(layout.headers):
        notes.append(f"{name} has no header, so its columns are numbered.")
    dropped = {"too many cells": int(overlong.sum())} if overlong.any() else {}
    if dropped:
        notes.append(
            f"Left out {count(int(overlong.sum()), 'row')} with more cells than headers "
            f"({name_lines(lines[overlong])})."
        )
    if not keep.all():
        records, lines = records.filter(keep), lines[keep]
    used = [
        position
        for position, header in enumerate(layout.headers)
        if header or pc.any(pc.not_equal(records[position], "")).as_py()
    ]
    cells = text_frame(layout.headers, records.columns).iloc[:, used]
    return Table(name, cells, lines, tuple(notes), dropped)


def _as_utf8(source: Source, encoding: str | None) -> bytes:
    data = source.content()
    if not encoding:
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
        encoding = found["encoding"]
    if encoding is None:
        raise InputError(
            f"{source.name} does not look like text. Give logkin the log as CSV or XES, "
            "or name the file's encoding.",
            setting="encoding",
        )
    try:
        if codecs.lookup(encoding).name == "ascii" and data.isascii():
            return data
        return data.decode(encoding).lstrip("\ufeff").encode()
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{source.name} cannot be read as {encoding}. Name the encoding that it was saved "
            "in, such as utf-8, utf-16 or cp1252.",
            setting="encoding",
        ) from error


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


def _parse(body: pa.Buffer, layout: Layout) -> tuple[pa.Table, Bools]:
    """Every record, blank ones included, and which of them run past the last header."""
    width = len(layout.headers)
    schema = pa.schema([(str(position), TEXT) for position in range(width)])
    ragged: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    def read(*, tolerant: bool) -> pa.Table:
        return pyarrow.csv.read_csv(
            body,
            # Arrow numbers the ragged rows only when it reads on one thread.
            pyarrow.csv.ReadOptions(
                column_names=schema.names, use_threads=not tolerant, block_size=1 << 22
            ),
            pyarrow.csv.ParseOptions(
                delimiter=layout.delimiter,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside if tolerant else None,
            ),
            pyarrow.csv.ConvertOptions(column_types=schema, check_utf8=False),
        )

    try:
        records = read(tolerant=False) if body.size else schema.empty_table()
    except pa.ArrowInvalid:
        records = read(tolerant=True)
    overlong = np.zeros(len(records) + len(ragged), dtype=bool)
    if not ragged:
        return records, overlong

    mended = []
    for number, text in ragged.items():
        cells = next(csv.reader([text], delimiter=layout.delimiter, skipinitialspace=True))
        rest = "".join(cells[width:])
        overlong[number] = bool(rest.strip())
        cells += [""] * width
        # The rest stays in the last cell, because its line breaks still have to be counted.
        mended.append([*cells[: width - 1], cells[width - 1] + rest])
    extra = pa.table([list(column) for column in zip(*mended, strict=True)], schema=schema)
    numbers = np.r_[np.delete(np.arange(len(overlong)), list(ragged)), list(ragged)]
    return pa.concat_tables([records, extra]).take(np.argsort(numbers, kind="stable")), overlong


def _first_lines(records: pa.Table, data: bytes, start: int, layout: Layout, name: str) -> Ints:
    """The line on which each record starts. Refuses a stray quote that swallows lines."""
    lines = np.arange(len(records), dtype=np.int32) + layout.body_line + 1
    if b'"' not in data or data.count(b"\n", start, -1) < len(records):
        return lines
    breaks = sum(pc.count_substring(column, "\n").to_numpy() for column in records.columns)
    lines = lines + np.cumsum(breaks) - breaks
    text = data.split(b"\n")
    for record in np.flatnonzero(breaks):
        first = lines[record] - 1
        span = map(bytes.decode, text[first : first + breaks[record] + 1])
        try:
            deque(csv.reader(span, delimiter=layout.delimiter, strict=True), maxlen=0)
        except csv.Error as error:
            raise InputError(
                f"A quotation mark on line {first + 1} of {name} is not closed, so the lines "
                "after it would be read as one cell. Close it or remove it."
            ) from error
    return lines


def _filler(records: pa.Table, headers: list[str]) -> Bools:
    """Blank rows, and the repeated headers of files that were pasted together."""
    filler = np.zeros(len(records), dtype=bool)
    first = pc.utf8_trim(records[0], " \t\ufeff")
    for wanted in ([""] * len(headers), headers):
        rows = np.flatnonzero(pc.equal(first, wanted[0]).to_numpy())
        for column, value in zip(records.columns[1:], wanted[1:], strict=True):
            if len(rows):
                rows = rows[pc.equal(pc.utf8_trim_whitespace(column.take(rows)), value).to_numpy()]
        filler[rows] = True
    return filler
