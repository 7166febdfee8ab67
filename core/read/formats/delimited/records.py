"""Cuts delimited text into records, and knows the line on which each one starts."""

import csv
import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ....base.arrays import Ints
from ....base.errors import InputError
from ...sources.source import Source
from ...tables.table import TEXT
from .layout import Layout

_QUOTED = rb'"(?:[^"]++|"")*+"'


@dataclass(frozen=True, eq=False)
class Records:
    cells: pa.Table
    lines: Ints
    surplus: Ints
    """Per record, 1 if it has values past the last header, -1 if it is short, or else 0."""


def split_records(data: bytes, layout: Layout, source: Source) -> Records:
    """The records below the header. `data` is UTF-8 with LF line ends."""
    name = source.name
    delimiter = re.escape(layout.delimiter.encode())
    if layout.spaced_quotes:
        data = re.sub(rb"(?m)(?:^|(?<=%b)) *(%b)" % (delimiter, _QUOTED), rb"\1", data)
    start = 0
    for _ in range(layout.body_line):
        start = data.find(b"\n", start) + 1 or len(data)
    line_ends = _count_line_ends(memoryview(data)[start:-1])
    source.check_shape(line_ends + 1, len(layout.headers))
    quoted = data.find(b'"', start) >= 0
    try:
        cells, surplus = _parse(pa.py_buffer(data)[start:], layout, quoted=quoted)
    except (pa.ArrowInvalid, csv.Error) as error:
        raise InputError(
            f"{name} has a cell that runs on and on. Look for a quotation mark that is not closed."
        ) from error
    first = layout.body_line + 1
    lines: Ints = np.arange(first, first + len(cells), dtype=np.int32)
    if line_ends < len(cells) or not quoted:
        return Records(cells, lines, surplus)

    breaks = np.sum([pc.count_substring(column, "\n").to_numpy() for column in cells.columns], 0)
    lines = lines + np.cumsum(breaks) - breaks
    # A stray quote makes one cell of all lines up to the next quote, and Arrow does not mind.
    cell = rb'(?:%b *+|(?!")[^\n%b]*+)' % (_QUOTED, delimiter)
    well_formed = re.compile(rb"%b(?:%b%b)*+$" % (cell, delimiter, cell), re.MULTILINE)
    line_starts = np.r_[0, np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1]
    for line in lines[breaks > 0]:
        if not well_formed.match(data, line_starts[line - 1]):
            raise InputError(
                f"A quotation mark on line {line} of {name} is not closed, so the lines after it "
                "would be read as one cell. Close it or remove it."
            )
    return Records(cells, lines, surplus)


def _count_line_ends(data: memoryview) -> int:
    """Several times faster than `bytes.count`, in pieces that fit the processor's cache."""
    codes, step = np.frombuffer(data, np.uint8), 1 << 18
    pieces = (codes[start : start + step] for start in range(0, len(codes), step))
    return sum(int(np.count_nonzero(piece == ord("\n"))) for piece in pieces)


def _parse(body: pa.Buffer, layout: Layout, *, quoted: bool) -> tuple[pa.Table, Ints]:
    """Every record, blank ones included, and its `surplus`."""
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
                newlines_in_values=quoted,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside if tolerant else None,
            ),
            pyarrow.csv.ConvertOptions(column_types=schema, check_utf8=False),
        )

    try:
        records = read(tolerant=False) if body.size else schema.empty_table()
    except pa.ArrowInvalid:
        records = read(tolerant=True)
    surplus = np.zeros(len(records) + len(ragged), dtype=np.int8)
    if not ragged:
        return records, surplus

    mended = []
    for number, text in ragged.items():
        cells = next(csv.reader([text], delimiter=layout.delimiter, skipinitialspace=True))
        rest = "".join(cells[width:])
        surplus[number] = 1 if rest.strip() else -(len(cells) < width)
        cells += [""] * width
        # The rest stays in the last cell, because its line breaks still have to be counted.
        mended.append([*cells[: width - 1], cells[width - 1] + rest])
    extra = pa.table([list(column) for column in zip(*mended, strict=True)], schema=schema)
    numbers = np.r_[np.delete(np.arange(len(surplus)), list(ragged)), list(ragged)]
    return pa.concat_tables([records, extra]).take(np.argsort(numbers, kind="stable")), surplus
