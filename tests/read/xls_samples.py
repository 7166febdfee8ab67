"""Writes the least that makes an Excel 97 workbook: BIFF8 records in a compound file."""

from datetime import datetime, timedelta
from struct import pack

_SECTOR = 512
_FAT_SECTOR, _END, _FREE = -3, -2, -1
_DATE_AND_TIME = 22
"""The number of a built-in cell format."""


def as_xls(rows):
    def opening(sheet_start):
        styles = (_record(0xE0, pack("<HH16x", 0, style)) for style in (0, _DATE_AND_TIME))
        sheet = _record(0x85, pack("<IHBB", sheet_start, 0, 3, 0) + b"Log")
        return _part(0x05, [*styles, sheet])

    cells = [_cell(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row)]
    return _compound_file(opening(len(opening(0))) + _part(0x10, cells))


def _record(kind, body):
    return pack("<HH", kind, len(body)) + body


def _part(kind, records):
    return _record(0x809, pack("<HH12x", 0x600, kind)) + b"".join(records) + _record(0x0A, b"")


def _cell(row, column, value):
    if isinstance(value, str):
        text = pack("<HB", len(value), 1) + value.encode("utf-16-le")
        return _record(0x204, pack("<3H", row, column, 0) + text)
    dated = isinstance(value, datetime)
    number = (value - datetime(1899, 12, 30)) / timedelta(days=1) if dated else value
    return _record(0x203, pack("<3Hd", row, column, dated, number))


def _compound_file(stream):
    """Sector 0 is the allocation table, 1 the directory, and the rest the stream."""
    # A stream of under eight sectors would have to go in a second, finer table.
    sectors = max(8, -(-len(stream) // _SECTOR))
    header = bytes.fromhex("d0cf11e0a1b11ae1") + pack("<16x5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += pack("<10i", 0, 1, 1, 0, 8 * _SECTOR, _END, 0, _END, 0, 0)
    chain = [_FAT_SECTOR, _END, *range(3, sectors + 2), _END]
    directory = _entry("Root Entry", 5, 1, _END, 0)
    directory += _entry("Workbook", 2, _FREE, 2, sectors * _SECTOR)
    return (
        header.ljust(_SECTOR, b"\xff")
        + pack(f"<{len(chain)}i", *chain).ljust(_SECTOR, b"\xff")
        + directory.ljust(_SECTOR, b"\0")
        + stream.ljust(sectors * _SECTOR, b"\0")
    )


def _entry(name, kind, child, start, size):
    title = name.encode("utf-16-le")
    return pack("<64sHBB3i36xiQ", title, len(title) + 2, kind, 1, _FREE, _FREE, child, start, size)
