"""Turns a file's bytes into text."""

import codecs

import chardet

from ...base.errors import InputError
from .source import Source

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def as_utf8(
    source: Source, encoding: str | None, *, keep_lone_cr: bool = False
) -> tuple[bytes, list[str]]:
    """The content as UTF-8 with LF line ends, and a note if its encoding is a guess."""
    data = source.content()
    plain = data.isascii()
    # With no accent anywhere, the rest of a long file has nothing to add.
    name = encoding or _detect(data[:60_000] if plain else data, source.name)
    try:
        codec = codecs.lookup(name).name
        if not (codec == "ascii" and plain):
            data = data.decode(codec).lstrip("\ufeff").encode()
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{source.name} cannot be read as {name}. Name the encoding that it was saved "
            "in, such as utf-8, utf-16 or cp1252.",
            setting="encoding",
        ) from error
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
        data = data if keep_lone_cr else data.replace(b"\r", b"\n")
    if codec == "cp1252" and not encoding:
        return data, [
            f"Read {source.name} as Windows-1252. If letters look wrong, name its encoding."
        ]
    return data, []


def _detect(data: bytes, name: str) -> str:
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if found is None:
        raise InputError(
            f"{name} does not look like text, or like any log that logkin reads. "
            "Export the log as CSV, or name the file's encoding.",
            setting="encoding",
        )
    return found
