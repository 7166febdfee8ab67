"""A file's name and bytes, wherever they came from."""

import gzip
import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from ...base.errors import InputError
from ...base.memo import lazy
from ...base.progress import report
from . import limits


@dataclass(frozen=True)
class Source:
    name: str
    origin: bytes | Path = field(repr=False)
    """The bytes, or the file that holds them, which is read only when needed."""
    allowance: int | None = None
    """For a file from an archive, its share of the bytes that the archive may unpack to."""

    @classmethod
    def from_path(cls, path: str | PathLike[str]) -> "Source":
        path = Path(path)
        if path.is_dir():
            raise InputError(f"{path} is a folder. Choose a file.")
        source = cls(path.name, path)
        with source.open() as file:
            # A pipe can be read only once.
            return source if file.seekable() else cls(path.name, file.read())

    def open(self) -> BinaryIO:
        """The bytes as they are stored, gzipped or not."""
        if isinstance(self.origin, bytes):
            return io.BytesIO(self.origin)
        try:
            return self.origin.open("rb")
        except OSError as error:
            raise InputError(f"{self.origin} cannot be opened: {error.strerror}.") from error

    @property
    def data(self) -> bytes:
        with self.open() as file:
            return file.read()

    @property
    def size(self) -> int:
        with self.open() as file:
            return file.seek(0, io.SEEK_END)

    def head(self) -> bytes:
        """Enough of the content to tell its format."""
        return self._head

    def opening(self) -> bytes:
        """The head without byte-order marks, UTF-16's zeros and leading space.

        ASCII then looks the same in every encoding.
        """
        return self._head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")

    def content(self) -> bytes:
        """The whole content, unpacked if it is gzipped."""
        return b"".join(self.pieces()) if self.gzipped else self.data

    def pieces(self) -> Iterator[bytes]:
        """The content a piece at a time, reporting progress."""
        size, unpacked = self.size, 0
        with self.open() as file:
            for piece in self._pieces(file, 1 << 20):
                unpacked += len(piece)
                self.check_unpacked(unpacked)
                # Judging by the part read so far stops a large bomb as early as a small one.
                if unpacked > limits.unpacked_allowance(file.tell()):
                    raise self._too_packed()
                yield piece
                report(f"Reading {self.name}", file.tell() / size)

    @lazy
    def most_unpacked(self) -> int:
        return self.allowance or limits.unpacked_allowance(self.size)

    def check_unpacked(self, size: int) -> None:
        if size > self.most_unpacked:
            raise self._too_packed()

    def _too_packed(self) -> InputError:
        return InputError(
            f"{self.name} is past the limit on unpacked size, which is {limits.UNPACKED_RATIO} "
            f"times a file's own size and at most {limits.FILE_MB.most:,} MB. "
            "If it is a real log, unpack it or save it as CSV first."
        )

    def check_shape(self, rows: int, columns: int) -> None:
        limits.check_shape(rows, columns, self.name)
        # Even a blank cell takes eight bytes, and a small file can imply very many.
        self.check_unpacked(8 * rows * columns)

    @lazy
    def gzipped(self) -> bool:
        with self.open() as file:
            return file.read(2) == b"\x1f\x8b"

    @lazy
    def _head(self) -> bytes:
        with self.open() as file:
            return next(self._pieces(file, 4096), b"")

    def _pieces(self, file: BinaryIO, size: int) -> Iterator[bytes]:
        stream = gzip.GzipFile(fileobj=file) if self.gzipped else file
        try:
            while piece := stream.read(size):
                yield piece
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            fault = "cut off" if isinstance(error, EOFError) else "damaged"
            raise InputError(
                f"{self.name} is a gzip file that is {fault}. Download or export it again."
            ) from error
