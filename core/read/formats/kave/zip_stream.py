"""Reads a zip archive from front to back.

`zipfile` first builds an object per file, and needs to seek. One developer can have a million
files, in an archive that is itself inside an archive.
"""

import struct
import zlib
from collections.abc import Iterator
from io import BufferedReader

from ....base.errors import InputError
from ...sources import limits

_FILE, _DESCRIPTOR, _END = b"PK\x03\x04", b"PK\x07\x08", b"PK\x05\x06"
_HEADER = struct.Struct("<4s2xHH4xII4xHH")
_PASSWORD, _SIZE_COMES_AFTER = 1, 8
_STORED, _DEFLATED = 0, 8
_SIZE_IS_ELSEWHERE = 0xFFFFFFFF
_LONGEST_END = 22 + 0xFFFF
EVENT_MB = limits.Limit(100, "MB in one event", "Download the archive again.")
_LARGEST = EVENT_MB.most * limits.MB + 1


def zipped_files(stream: BufferedReader, name: str) -> Iterator[tuple[bytes, bytes]]:
    """Each file's path and content. Checksums and the number of files are verified."""
    read, found = stream.read, 0
    try:
        while (header := read(_HEADER.size)).startswith(_FILE):
            _, flags, method, checksum, size, path_size, extra_size = _HEADER.unpack(header)
            path = read(path_size + extra_size)[:path_size]
            if flags & _PASSWORD:
                raise InputError(f"{name} has a password. Pack it again without one.")
            if method == _DEFLATED and (flags & _SIZE_COMES_AFTER or size == _SIZE_IS_ELSEWHERE):
                content = _inflate_to_end(stream)
            elif method == _DEFLATED:
                content = zlib.decompressobj(-15).decompress(read(min(size, _LARGEST)), _LARGEST)
            elif method == _STORED:
                content = read(min(size, _LARGEST))
            else:
                raise InputError(f"{name} has unusual compression. Pack it again as a plain zip.")
            if len(content) >= _LARGEST:
                EVENT_MB.check(len(content) / limits.MB, name)
            if flags & _SIZE_COMES_AFTER:
                checksum = _read_descriptor(stream, len(content))
            if zlib.crc32(content) != checksum:
                raise _damaged(name)
            found += 1
            yield path, content
        if _stated_count(header, stream) not in (found & 0xFFFF, 0xFFFF):
            raise _damaged(name)
    except (struct.error, zlib.error) as error:
        raise _damaged(name) from error


def _inflate_to_end(stream: BufferedReader) -> bytes:
    inflater, content = zlib.decompressobj(-15), bytearray()
    while not inflater.eof and len(content) < _LARGEST and (piece := stream.peek(1)[:4096]):
        content += inflater.decompress(piece)
        stream.read(len(piece) - len(inflater.unused_data))
    return bytes(content)


def _read_descriptor(stream: BufferedReader, size: int) -> int:
    """The checksum. Its marker is optional, and the two sizes after it have 4 or 8 bytes each."""
    checksum = stream.read(4)
    if checksum == _DESCRIPTOR:
        checksum = stream.read(4)
    _, second = struct.unpack("<II", stream.read(8))
    if second != size or (not size and stream.peek(1).startswith(b"\0")):
        stream.read(8)
    return int.from_bytes(checksum, "little")


def _stated_count(tail: bytes, stream: BufferedReader) -> int | None:
    """How many files the archive's last record counts, in 16 bits."""
    while piece := stream.read(limits.MB):
        tail = tail[-_LONGEST_END:] + piece
    start = tail.rfind(_END)
    return None if start < 0 else int(struct.unpack_from("<10xH10x", tail, start)[0])


def _damaged(name: str) -> InputError:
    return InputError(f"{name} is a zip archive that is cut off or damaged. Download it again.")
