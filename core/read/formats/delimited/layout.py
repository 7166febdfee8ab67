"""Finds the delimiter and the header in the first lines of delimited text."""

import csv
import io
import re
from dataclasses import dataclass
from statistics import median_high, mode

from ...columns.vocabulary import is_known

DELIMITERS = ",;\t|"
_ROWS_EXAMINED = 200
_DATE = re.compile(r"\d[-/.]\w+[-/.]\d|\d:\d\d|^\d{8,}")


@dataclass(frozen=True)
class Layout:
    delimiter: str
    headers: list[str]
    """One per column. All are blank when the file has no header."""
    title_lines: int
    """Lines above the header that are not blank."""
    body_line: int
    """How many lines come before the first row of data."""
    spaced_quotes: bool
    """Whether a space may stand between a delimiter and an opening quote."""


@dataclass(frozen=True)
class _Row:
    cells: list[str]
    start: int
    end: int

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def reach(self) -> int:
        return max(position for position, cell in enumerate(self.cells, start=1) if cell)

    @property
    def known(self) -> int:
        return sum(map(is_known, self.cells))

    @property
    def dated(self) -> bool:
        return any(map(_DATE.search, self.cells))


def find_layout(opening: str, delimiters: str) -> Layout | None:
    """The layout that splits the lines most evenly, or `None` if they are all blank."""
    readings = [(delimiter, _split(opening, delimiter)) for delimiter in delimiters]
    if not all(rows for _, rows in readings):
        return None
    delimiter, rows = max(readings, key=lambda reading: _merit(reading[1]))
    width = mode(len(row.cells) for row in rows)
    spaced = f'{delimiter} "' in opening
    header = _header(rows)
    if header is None:
        first = _wide(rows)[0]
        return Layout(delimiter, [""] * width, rows.index(first), first.start, spaced)
    return Layout(delimiter, header.cells, rows.index(header), header.end, spaced)


def _split(opening: str, delimiter: str) -> list[_Row]:
    reader = csv.reader(
        io.StringIO(opening, newline=""), delimiter=delimiter, skipinitialspace=True
    )
    rows, start = [], 0
    for cells in reader:
        row = _Row([cell.strip() for cell in cells], start, reader.line_num)
        start = row.end
        if row.filled:
            rows.append(row)
        if len(rows) == _ROWS_EXAMINED:
            break
    return rows


def _merit(rows: list[_Row]) -> tuple[bool, bool, int, int]:
    widths = [len(row.cells) for row in rows]
    width = median_high(widths)
    header = _header(rows)
    return width > 1, header is not None and header.filled > 1, widths.count(width), width


def _wide(rows: list[_Row]) -> list[_Row]:
    """The rows that fill too many cells to be a title."""
    usual = median_high(row.filled for row in rows)
    return [row for row in rows if row.filled > usual / 2]


def _header(rows: list[_Row]) -> _Row | None:
    """Of the wide rows above the data, the first that is complete and names the most roles."""
    if matrix_header := _dated_header(rows):
        return matrix_header
    usual_reach = median_high(row.reach for row in rows)
    wide = _wide(rows)[:30]
    candidates: list[_Row] = []
    dated_rows = 0
    for row in wide:
        if not row.dated:
            candidates.append(row)
        elif row.reach >= usual_reach:
            # One dated row may be a title. A second one is data.
            dated_rows += 1
            if dated_rows > 1:
                break
    if not dated_rows:
        # With no dates to mark the data, only an unbroken run of short rows can be titles.
        # A row of group headings has gaps, whereas a matrix's header lacks only its corner.
        usual = median_high(row.filled for row in rows)
        whole = (r for r in wide if r.reach >= usual_reach and r.filled + (not r.cells[0]) >= usual)
        complete = next(whole, wide[0])
        candidates = [row for row in candidates if row.start <= complete.start]
    if not any(row.known for row in candidates):
        # A title block can have dates of its own, such as the period that it covers.
        candidates += [row for row in wide if row.known >= 3 and not row.dated]
    return max(candidates, key=lambda row: (row.known, row.reach >= usual_reach), default=None)


def _dated_header(rows: list[_Row]) -> _Row | None:
    """A matrix's header, whose dates or long ids stand over columns that hold none."""
    used = sorted({place for row in rows for place, cell in enumerate(row.cells) if cell})[1:]
    # The first column holds the ids. Its header may be blank, and the ids may look like dates.
    full = (row for row in rows if len(row.cells) > used[-1] and all(row.cells[p] for p in used))
    header = next(full, None) if len(used) > 1 else None
    if header is None or not any(_DATE.search(header.cells[place]) for place in used):
        return None
    others = [row for row in rows if row.cells != header.cells]
    below = [row.cells[used[0] :] for row in others if row.start > header.start]
    if not below or any(row.known >= 2 for row in others):
        return None
    if any(_DATE.search(cell) for cells in below for cell in cells):
        return None
    # Under a dated title comes a header, whose cells are neither numbers nor grades that recur.
    later = {cell for cells in below[1:] for cell in cells}
    values = [cell in later or not re.search(r"[^\W\d]", cell) for cell in below[0]]
    return header if sum(values) > len(values) / 2 else None
