"""A file with one text per line."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa

from ...model.settings import Settings
from ..columns.vocabulary import MESSAGE, is_known
from ..sources.encoding import as_utf8
from ..sources.source import Source
from ..tables.table import TEXT, Table, text_frame
from .delimited.layout import DELIMITERS

HEADER = "text"
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x1f]")
_QUOTED = re.compile(r'"[^"]*"')


def is_lines(source: Source) -> bool:
    """Lines of prose: no delimiter parts them evenly, and none of the first is a header."""
    opening = source.opening().decode(errors="replace")
    lines = [line.strip() for line in _QUOTED.sub("x", opening).splitlines() if line.strip()]
    if len(lines) < 3 or len(_CONTROL.findall(opening)) > len(opening) / 25:
        return False
    if _headings(lines[0]) == lines[0].count(",") + 1 or any(_headings(x) > 1 for x in lines[:10]):
        return False
    for delimiter in DELIMITERS:
        width, number = Counter(line.count(delimiter) for line in lines).most_common(1)[0]
        if width and number >= 0.6 * len(lines):
            return False
    return bool(np.mean([" " in line or not line.isascii() for line in lines]) >= 0.5)


def _headings(line: str) -> int:
    """How many of the line's cells read like a column's header."""
    cells = (cell for cell in re.split(f"[{DELIMITERS}]", line) if len(cell.split()) == 1)
    return sum(is_known(cell) or MESSAGE.fit(cell) > 0 for cell in cells)


def read_lines(source: Source, settings: Settings) -> Table:
    data, notes = as_utf8(source, settings.encoding)
    numbered = [(n, line) for n, line in enumerate(data.decode().split("\n"), 1) if line.strip()]
    cells = text_frame([HEADER], [pa.chunked_array([[line for _, line in numbered]], TEXT)])
    notes.append(f"Read {source.name} as one text per line.")
    return Table(source.name, cells, np.array([n for n, _ in numbered]), tuple(notes))
