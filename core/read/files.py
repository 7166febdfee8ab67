"""Chooses the reader for each file by its content, and makes one table of them all."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..errors import InputError
from ..settings import Settings
from ..words import listing
from . import kave, limits, svn
from .archives import is_zip, members
from .delimited import read_delimited
from .full_names import add_full_names
from .git import drop_shared_commits, is_git_log, read_git_log
from .joining import join_tables
from .json_rows import is_json, read_json
from .layout import DELIMITERS, find_layout
from .overlaps import drop_overlaps
from .parquet import is_parquet, read_parquet
from .source import Source
from .table import Table
from .texts.lines import is_lines, read_lines
from .vocabulary import is_known
from .workbooks import is_workbook, read_side_sheet, read_workbook
from .xes import is_xml, read_xes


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
    prose = [source.name for source, reader in files if _is_prose(source, reader)]
    if 0 < len(prose) < len(files):
        files = [file for file in files if not _is_prose(*file)]
        notes.append(f"Skipped {listing(prose, 3)}, for holding no table.")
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


def _is_prose(source: Source, reader: Reader) -> bool:
    """A note to the reader, as often lies beside the logs in a folder."""
    if not source.name.lower().endswith((".txt", ".md", ".rst")):
        return False
    layout = find_layout(source.opening().decode(errors="replace"), DELIMITERS)
    has_no_header = layout is None or sum(map(is_known, layout.headers)) < 2
    is_brief = len(source.opening().strip().splitlines()) < 3
    return reader.read is read_lines or (
        reader.read is read_delimited and has_no_header and (is_brief or source.name.endswith("md"))
    )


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
