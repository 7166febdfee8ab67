"""A file's name and bytes, wherever they came from."""

import gzip
import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from ..errors import InputError
from ..progress import report


@dataclass(frozen=True)
class Source:
    name: str
    data: bytes = field(repr=False)

    @classmethod
    def from_path(cls, path: str | PathLike[str]) -> "Source":
        path = Path(path)
        if path.is_dir():
            raise InputError(f"{path} is a folder. Choose a CSV or XES file.")
        try:
            return cls(path.name, path.read_bytes())
        except OSError as error:
            raise InputError(f"{path} cannot be opened: {error.strerror}.") from error

    def head(self) -> bytes:
        """Enough of the content to tell its format."""
        return next(self._pieces(io.BytesIO(self.data), 4096), b"")

    def content(self) -> bytes:
        """The whole content, unpacked if it is gzipped."""
        return b"".join(self.pieces()) if self._gzipped else self.data

    def pieces(self) -> Iterator[bytes]:
        """The content a piece at a time, reporting progress."""
        packed = io.BytesIO(self.data)
        for piece in self._pieces(packed, 1 << 20):
            yield piece
            report(f"Reading {self.name}", packed.tell() / len(self.data))

    @property
    def _gzipped(self) -> bool:
        return self.data.startswith(b"\x1f\x8b")

    def _pieces(self, packed: io.BytesIO, size: int) -> Iterator[bytes]:
        stream = gzip.GzipFile(fileobj=packed) if self._gzipped else packed
        try:
            while piece := stream.read(size):
                yield piece
        except (EOFError, OSError, zlib.error) as error:
            fault = "cut off" if isinstance(error, EOFError) else "damaged"
            raise InputError(
                f"{self.name} is a gzip file that is {fault}. Download or export it again."
            ) from error
