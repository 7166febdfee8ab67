"""Reads a sheet of an Excel or OpenDocument workbook as the table that its CSV twin would give."""

import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

from ...base.errors import InputError
from ...base.progress import report
from ...base.words import listing
from ...model.settings import Settings
from ..columns.guessing import guess_columns
from ..sources import limits
from ..sources.archives import is_zip, open_zip
from ..sources.source import Source
from ..tables.table import Table, find_name
from . import workbook_process
from .delimited.reader import read_sheet

_OFFICE_FILE = b"\xd0\xcf\x11\xe0"
_MAIN_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


def is_workbook(source: Source) -> bool:
    if not is_zip(source):
        return source.head().startswith(_OFFICE_FILE)
    with open_zip(source) as archive:
        return not _MAIN_PARTS.isdisjoint(archive.namelist())


def sheet_names(source: Source) -> list[str]:
    """Empty for a file that is not a workbook."""
    return list(_sheets(source, [])) if is_workbook(source) else []


def read_workbook(source: Source, settings: Settings) -> Table:
    name, sheets = source.name, _filled_sheets(source, settings)
    if len(sheets) == 1:
        return read_sheet(source, *sheets.popitem()[1])

    logs = {}
    for title, sheet in sheets.items():
        with suppress(InputError):
            if _can_be_log(table := read_sheet(source, *sheet)):
                logs[title] = table
    if len(logs) != 1:
        raise InputError(
            f"It is not clear which sheet of {name} to read. Choose from {_list(list(sheets))}.",
            setting="sheet",
        )
    title, table = logs.popitem()
    note = f"Read the sheet {title!r} of {name}, the only one that can be a log."
    return replace(table, notes=(note, *table.notes))


def read_side_sheet(source: Source, settings: Settings) -> Table:
    """For labels or pairs, whose sheet no setting names: the first table that is not a log."""
    sheets = _filled_sheets(source, settings)
    if len(sheets) == 1:
        return read_sheet(source, *sheets.popitem()[1])
    tables = {}
    for title, sheet in sheets.items():
        with suppress(InputError):
            if (table := read_sheet(source, *sheet)).cells.shape[1] > 1:
                tables[title] = table
    if not tables:
        raise InputError(f"No sheet of {source.name} has a table of two or more columns. Add one.")
    title = min(tables, key=lambda title: guess_columns(tables[title], Settings()).make_a_log)
    note = f"Read the sheet {title!r} of {source.name}. To use another, save that one alone."
    return replace(tables[title], notes=(note, *tables[title].notes))


def _filled_sheets(source: Source, settings: Settings) -> dict[str, tuple[str, int]]:
    name = source.name
    report(f"Reading {name}", 0)
    found = _sheets(source, [_find(source, settings.sheet)] if settings.sheet else None)
    sheets = {title: sheet for title, sheet in found.items() if sheet and sheet[0].strip(',"\n ')}
    if not sheets:
        place = f"The sheet {settings.sheet!r} of {name}" if settings.sheet else name
        raise InputError(f"{place} is empty. Choose another sheet or file.", setting="sheet")
    return sheets


def _can_be_log(table: Table) -> bool:
    return table.cells.shape[1] >= 3 and guess_columns(table, Settings()).ordered


def _find(source: Source, wanted: str) -> str:
    titles = sheet_names(source)
    if (title := find_name(wanted, titles)) is None:
        raise InputError(
            f"There is no sheet {wanted!r} in {source.name}. Choose from {_list(titles)}.",
            setting="sheet",
        )
    return title


def _list(titles: list[str]) -> str:
    return listing([repr(title) for title in titles], most=40)


def _sheets(source: Source, wanted: list[str] | None) -> dict[str, tuple[str, int] | None]:
    if is_zip(source):
        with open_zip(source) as archive:
            source.check_unpacked(sum(member.file_size for member in archive.infolist()))
    memory = limits.WORKBOOK_MEMORY + source.most_unpacked
    done = subprocess.run(
        [sys.executable, "-P", workbook_process.__file__, json.dumps([memory, wanted])],
        input=source.content(),
        capture_output=True,
    )
    if done.returncode == 0:
        source.check_unpacked(len(done.stdout))
        sheets: dict[str, tuple[str, int] | None] = json.loads(done.stdout)
        return sheets
    fault = {
        workbook_process.PASSWORD: "has a password. Save a copy without one",
        workbook_process.DAMAGED: "is damaged, or is not a spreadsheet. Save the log as CSV",
    }.get(
        done.returncode,
        f"is damaged, or past the limit of {memory / limits.MB:,.0f} MB of memory for a workbook "
        "of its size. Delete any cells far from the table, or save it as CSV",
    )
    raise InputError(f"{source.name} {fault}.")
