"""Chooses the reader for a file by its content."""

import re
from collections.abc import Sequence

from ..errors import InputError
from ..settings import Settings
from ..words import listing
from .delimited import read_delimited
from .source import Source
from .table import Table
from .xes import read_xes

_WEB_PAGE = re.compile(rb"(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body)\b", re.IGNORECASE)
_XML = re.compile(rb"<(\?xml|!|(\w+:)?log\b|[\w:]+(\s[^>]*)?>\s*<)", re.IGNORECASE)
_UNREAD_FORMATS = {
    rb"PK\x03\x04": "a zip archive or an Excel workbook",
    rb"\xd0\xcf\x11\xe0": "an Excel or other Office file",
    rb"PAR1\x15": "a Parquet file",
    rb"%PDF-": "a PDF document",
    rb'\s*(\[\s*)?\{\s*"': "a JSON file",
    rb"version https://git-lfs": "a Git LFS pointer to the real file",
}


def read_table(sources: Sequence[Source], settings: Settings) -> Table:
    """Read a CSV or XES file, plain or gzipped, whatever its name."""
    if not sources:
        raise InputError("There is no file to read. Choose a CSV or XES file.")
    if len(sources) > 1:
        names = listing([source.name for source in sources])
        raise InputError(f"logkin reads one log at a time, and got {names}. Choose one of them.")
    source = sources[0]
    head = source.head()
    for signature, kind in _UNREAD_FORMATS.items():
        if re.match(signature, head):
            raise InputError(f"{source.name} is {kind}. Give logkin the log as CSV or XES.")
    # Without byte-order marks and UTF-16's zeros, markup looks the same in every encoding.
    opening = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if _WEB_PAGE.match(opening):
        raise InputError(
            f"{source.name} is a web page, not a log. "
            "Open the page in a browser and download the file that it links to."
        )
    if _XML.match(opening):
        return read_xes(source, settings)
    return read_delimited(source, settings)
