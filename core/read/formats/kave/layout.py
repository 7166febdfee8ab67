"""Finds the events' files in a developer's zip, or in a zip of such zips."""

import io
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, cast

from ....base.errors import InputError
from ...sources import limits
from ...sources.archives import is_clutter, is_zip, open_zip
from ...sources.source import Source
from .event_json import read_event
from .zip_stream import zipped_files

Files = Iterator[tuple[bytes, bytes]]
_FIRST_FEW = 10


def is_kave_archive(source: Source) -> bool:
    if not is_zip(source) or source.gzipped:
        return False
    if _has_events(source.open()):
        return True
    with open_zip(source) as outer:
        files = _files(outer)
        # With anything else in it, the archive is read file by file, so that nothing is missed.
        if not all(member.filename.lower().endswith(".zip") for member in files):
            return False
        return any(_has_events(outer.open(member)) for member in files[:_FIRST_FEW])


def event_archives(
    source: Source, progress: Callable[[float], None]
) -> Iterator[tuple[str, Files]]:
    """Each archive's name and files. `progress` gets the share of `source` that is read."""
    if _has_events(source.open()):
        with _buffered(source.open()) as stream:
            size = source.size
            yield source.name, _watched(stream, source.name, lambda: progress(stream.tell() / size))
        return
    with open_zip(source) as outer:
        members = _files(outer)
        limits.FILES.check(len(members), source.name)
        source.check_unpacked(sum(member.file_size for member in members))
    for member in members:
        yield member.filename, _inner_files(source, member, progress)


def _inner_files(
    source: Source, member: zipfile.ZipInfo, progress: Callable[[float], None]
) -> Files:
    start, size = member.header_offset / source.size, member.compress_size / source.size
    with open_zip(source) as outer, _buffered(outer.open(member)) as stream:
        yield from _watched(
            stream,
            member.filename,
            lambda: progress(min(1, start + size * stream.tell() / max(1, member.file_size))),
        )


def _watched(stream: io.BufferedReader, name: str, tick: Callable[[], None]) -> Files:
    for position, file in enumerate(zipped_files(stream, name)):
        if position % 2000 == 0:
            tick()
            limits.ROWS.check(position, name)
        yield file


def _files(outer: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [m for m in outer.infolist() if not (m.is_dir() or is_clutter(m.filename))]


def _has_events(file: IO[bytes]) -> bool:
    with _buffered(file) as stream:
        try:
            for _, document in islice(zipped_files(stream, ""), _FIRST_FEW):
                if read_event(document):
                    return True
                if document.startswith(b"PK"):
                    break
        except InputError:
            pass  # If it is not KaVE's, the reader of other archives names the fault.
    return False


def _buffered(file: IO[bytes]) -> io.BufferedReader:
    return io.BufferedReader(cast(io.RawIOBase, file), 1 << 15)
