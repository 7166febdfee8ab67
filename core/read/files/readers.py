"""Chooses the reader for each file by its content, and makes one table of them all."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from ...base.errors import InputError
from ...base.words import listing
from ...model.settings import Settings
from ..columns.full_names import add_full_names
from ..columns.vocabulary import is_known
from ..formats import kave, svn
from ..formats.delimited.layout import DELIMITERS, find_layout
from ..formats.delimited.reader import read_delimited
from ..formats.git import drop_shared_commits, is_git_log, read_git_log
from ..formats.git.file_kinds import file_kind
from ..formats.json_rows import is_json, read_json
from ..formats.lines import is_lines, read_lines
from ..formats.parquet import is_parquet, read_parquet
from ..formats.workbooks import is_workbook, read_side_sheet, read_workbook
from ..formats.xes import is_xml, read_xes
from ..sources import limits
from ..sources.archives import is_zip, members
from ..sources.source import Source
from ..tables.table import Table
from .joining import join_tables
from .overlaps import drop_overlaps


@dataclass(frozen=True)
class Reader:
    kind: str
    """As in "a.csv is a table". Only files of one kind make one log."""
    claims: Callable[[Source], bool]
    read: Callable[[Source, Settings], Table]
    read_together: Callable[[Sequence[Source], Settings], Table] | None = None
    """For files that cannot be read one by one and then joined."""
    read_side: Callable[[Source, Settings], Table] | None = None
    """In place of `read`, for a file of labels or pairs."""
    takes: tuple[str, ...] = ("encoding",)
    """The settings that it follows."""

    @classmethod
    def joint(
        cls,
        kind: str,
        claims: Callable[[Source], bool],
        read: Callable[[Sequence[Source], Settings], Table],
    ) -> "Reader":
        return cls(kind, claims, lambda source, settings: read([source], settings), read)


TABLE = "a table"

READERS: tuple[Reader, ...] = (
    Reader("a git history", lambda source: is_git_log(source.head()), read_git_log),
    Reader.joint("a KaVE archive", kave.is_kave_archive, kave.read_kave_archives),
    Reader("a Subversion history", svn.is_svn_xml, svn.read_svn_xml),
    Reader.joint("an access log", svn.is_access_log, svn.read_access_logs),
    Reader.joint("a Subversion action log", svn.is_action_log, svn.read_action_logs),
    Reader(TABLE, is_xml, read_xes),
    Reader(TABLE, is_workbook, read_workbook, read_side=read_side_sheet, takes=("sheet",)),
    Reader(TABLE, is_parquet, read_parquet, takes=()),
    Reader(TABLE, is_json, read_json),
    Reader(TABLE, lambda source: not is_zip(source) and is_lines(source), read_lines),
    Reader(
        TABLE, lambda source: not is_zip(source), read_delimited, takes=("encoding", "delimiter")
    ),
)
"""The first to claim a file reads it. A zip that none claims whole is read file by file."""

ENRICHERS: tuple[Callable[[Table, Settings], Table], ...] = (
    drop_shared_commits,
    drop_overlaps,
    kave.add_granularities,
    add_full_names,
)
"""Each gets the finished table of all files, and returns it as it is unless it knows the kind."""

_BESIDE_LOGS = re.compile(r"\.(txt|md|rst|py|sh|sql|r|ps1|bat|ipynb)$", re.IGNORECASE)
_NOT_LOGS = {
    rb"%PDF-": "a PDF document. Export the log as CSV",
    rb"version https://git-lfs": "a Git LFS pointer. Fetch the real file with git lfs pull",
    rb"(?i)(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|table)\b": (
        "a web page, not a log. Open the page in a browser and download the file that it links to. "
        "If it is a table named .xls, open it in a spreadsheet and save it as CSV"
    ),
}


def read_table(sources: Sequence[Source], settings: Settings, *, side: bool = False) -> Table:
    """One table of the given files and of those in zip archives, whatever their names."""
    if not sources:
        raise InputError("There is no file to read. Choose a log.")
    claimed = [file for source in sources for file in _claimed(source)]
    files, notes = _without_copies(claimed)
    # An unknown file is read, so that it is refused if it does not fit. Only these are passed over.
    aside = {s.name for s, _ in files if _BESIDE_LOGS.search(s.name) and not holds_data(s)}
    if 0 < len(aside) < len(files):
        files = [file for file in files if file[0].name not in aside]
        notes.append(f"Skipped {listing(sorted(aside), 3)}, for holding no table.")
    if any(reader.read_together for _, reader in files):
        # A log that has just been rotated is empty.
        files = [(source, reader) for source, reader in files if source.head()]
    first, first_reader = files[0]
    for source, reader in files:
        if reader.kind != first_reader.kind:
            raise InputError(
                f"{first.name} is {first_reader.kind} and {source.name} is {reader.kind}, so they "
                "are not one log. Choose files of one kind."
            )
    if first_reader.read_together:
        table = first_reader.read_together([source for source, _ in files], settings)
    else:
        table = _read_each(files, settings, side)
    for enrich in ENRICHERS:
        table = enrich(table, settings)
    takes = frozenset(name for _, reader in files for name in reader.takes)
    names = tuple(source.name for source in [*sources, *(source for source, _ in claimed)])
    return replace(table, notes=(*notes, *table.notes), files=names, takes=takes)


def read_side_table(sources: Sequence[Source]) -> Table:
    """A file of labels or pairs. The settings describe the main file, so none can mend this one."""
    try:
        return read_table(sources, Settings(), side=True)
    except InputError as error:
        if error.setting is None:
            raise
        raise InputError(
            f"{str(error).split('. ')[0].rstrip('.')}. Save it as UTF-8 CSV."
        ) from error


def holds_data(source: Source) -> bool:
    """By its content. False for prose, code and settings."""
    kind = file_kind(f"a{PurePath(source.name).suffix}")
    if kind == "data":
        return True
    reader = next((reader for reader in READERS if reader.claims(source)), None)
    if (
        kind in ("code", "asset")
        or file_kind(source.name) == "build"
        or (reader and reader.read is read_lines)
    ):
        return False
    if reader is None or reader.read not in (read_delimited, read_json):
        return True
    opening = source.opening().decode(errors="replace")
    layout = find_layout(opening, DELIMITERS) if reader.read is read_delimited else None
    headers = layout.headers if layout else re.findall(r'"([^"]+)"\s*:', opening)
    return sum(map(is_known, set(headers))) >= 2


def _read_each(files: list[tuple[Source, Reader]], settings: Settings, side: bool) -> Table:
    tables, rows = [], 0
    for source, reader in files:
        read = reader.read_side if side and reader.read_side else reader.read
        tables.append(read(source, settings))
        rows += len(tables[-1].cells)
        limits.ROWS.check(rows, source.name if len(tables) == 1 else "The log")
    return join_tables(tables)


def _claimed(source: Source, depth: int = 1) -> Iterator[tuple[Source, Reader]]:
    limits.FILE_MB.check(source.size / limits.MB, source.name)
    for signature, fault in _NOT_LOGS.items():
        if re.match(signature, source.opening()):
            raise InputError(f"{source.name} is {fault}.")
    if reader := next((reader for reader in READERS if reader.claims(source)), None):
        yield source, reader
        return
    limits.ARCHIVE_NESTING.check(depth, source.name)
    for member in members(source):
        yield from _claimed(member, depth + 1)


def _without_copies(
    files: list[tuple[Source, Reader]],
) -> tuple[list[tuple[Source, Reader]], list[str]]:
    limits.FILES.check(len(files), "The log")
    sizes = Counter(source.size for source, _ in files)
    kept: dict[int | bytes, tuple[Source, Reader]] = {}
    notes = []
    for source, reader in files:
        key = source.size if sizes[source.size] == 1 else _digest(source)
        if key in kept:
            notes.append(
                f"{source.name} is the same file as {kept[key][0].name}, so it counts once."
            )
        else:
            kept[key] = source, reader
    return list(kept.values()), notes


def _digest(source: Source) -> bytes:
    digest = hashlib.sha256()
    for piece in source.pieces():
        digest.update(piece)
    return digest.digest()
