"""Opens zip archives."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from ...base.errors import InputError
from ...base.progress import tracked
from . import limits
from .source import Source

_CLUTTER = re.compile(
    r"(^|/)(\.[^./]|~\$|__MACOSX/|(thumbs\.db|desktop\.ini|(readme|licen[cs]e)(\.\w+)?)$)",
    re.IGNORECASE,
)
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, OverflowError, NotImplementedError),
)


def is_zip(source: Source) -> bool:
    return source.head().startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def open_zip(source: Source) -> Iterator[zipfile.ZipFile]:
    """Damage that shows while it is open becomes an `InputError`."""
    try:
        file = io.BytesIO(source.content()) if source.gzipped else source.open()
        with file, zipfile.ZipFile(file) as archive:
            _check_packing(archive, source.name)
            yield archive
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"{source.name} is a zip archive or workbook that is cut off or damaged. "
            "Download or export it again."
        ) from error


def _check_packing(archive: zipfile.ZipFile, name: str) -> None:
    for member in archive.infolist():
        if member.flag_bits & 1:
            raise InputError(f"{name} has a password. Unpack it first.")
        # Python unpacks the other methods without a bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is a zip archive with unusual compression. Unpack it first.")


def members(source: Source) -> list[Source]:
    """The files in a zip archive."""
    with open_zip(source) as archive:
        files = [m for m in archive.infolist() if not (m.is_dir() or is_clutter(m.filename))]
        files.sort(key=lambda member: in_natural_order(member.filename))
        if not files:
            raise InputError(f"{source.name} is a zip archive with no log in it. Choose another.")
        limits.FILES.check(len(files), source.name)
        total = sum(member.file_size for member in files)
        source.check_unpacked(total)
        found = []
        for member in tracked(files, f"Unpacking {source.name}"):
            with archive.open(member) as file:
                # The stated size bounds the read, in case it is a lie.
                data = file.read(member.file_size + 1)
            share = source.most_unpacked * len(data) // max(total, 1)
            found.append(Source(member.filename, data, share))
        return found


def is_clutter(name: str) -> bool:
    """Hidden files, lock files and the like, which lie beside logs in folders and archives."""
    return bool(_CLUTTER.search(name))


def in_natural_order(name: str) -> str:
    """A sort key that puts part2 before part10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
