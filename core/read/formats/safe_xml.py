"""Streams XML through a parser that expands no entities, and explains its faults."""

import re
from collections.abc import Callable, Iterable
from typing import NoReturn
from xml.parsers import expat
from xml.parsers.expat import errors

from ...base.errors import InputError
from ..sources.source import Source

_LATE_DECLARATION = re.compile(rb"^(\s+)(<\?xml[^>]*>)")
_CUT_OFF = {
    errors.codes[errors.XML_ERROR_NO_ELEMENTS],
    errors.codes[errors.XML_ERROR_UNCLOSED_TOKEN],
    errors.codes[errors.XML_ERROR_PARTIAL_CHAR],
}
_MISENCODED = {
    errors.codes[errors.XML_ERROR_INVALID_TOKEN],
    errors.codes[errors.XML_ERROR_INCORRECT_ENCODING],
}


class SafeXml:
    """Set handlers on `parser`, then call `parse`. The handlers check `limits.NESTING`."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        self.source = source
        self.parser = expat.ParserCreate(encoding or None, intern=None)  # Interning is slower.
        self.parser.StartDoctypeDeclHandler = self._doctype

    def parse(
        self, after_piece: Callable[[], None] = lambda: None, pieces: Iterable[bytes] | None = None
    ) -> None:
        """`pieces` is the content, for a reader that cuts it up in its own way."""
        name = self.source.name
        try:
            for number, piece in enumerate(pieces or self.source.pieces()):
                # XML allows nothing before its declaration, but editors leave blank lines there.
                self.parser.Parse(piece if number else _LATE_DECLARATION.sub(rb"\2\1", piece))
                after_piece()
            self.parser.Parse(b"", True)
        except expat.ExpatError as error:
            if error.code in _CUT_OFF:
                self.refuse("is cut off before the log ends")
            if error.code in _MISENCODED:
                raise InputError(
                    f"{name} has a character that is not valid XML (line {error.lineno}). "
                    "Export the log again, or name the encoding that it was saved in.",
                    setting="encoding",
                ) from error
            self.refuse(f"is not valid XML: {expat.ErrorString(error.code)}")
        except InputError:
            raise
        except (LookupError, ValueError) as error:
            raise InputError(
                f"{name} cannot be read in that encoding. Save it as UTF-8.", setting="encoding"
            ) from error

    def refuse(self, fault: str) -> NoReturn:
        line = self.parser.CurrentLineNumber
        raise InputError(f"{self.source.name} {fault} (line {line}). Export the log again.")

    def _doctype(self, _name: str, system_id: str | None, _public: str | None, inline: int) -> None:
        if inline or system_id:
            self.refuse("has a DTD, which can declare entities and is no part of a log")
