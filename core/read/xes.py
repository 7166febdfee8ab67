"""Reads XES: a row per event, with its trace's attributes as `case:` columns."""

import re
from array import array
from itertools import chain
from typing import NoReturn
from xml.parsers import expat
from xml.parsers.expat import errors

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..settings import Settings
from .source import Source
from .table import TEXT, Table, text_frame

MAX_DEPTH = 100
MAX_KEYS = 2000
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


class _Records:
    """Attribute sets, packed into Arrow columns as they are finished."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.open: list[dict[str, str]] = []
        self.packed: list[pa.Table] = []
        self.keys: dict[str, None] = {}
        self.packed_rows = 0

    def pack(self, *, keep: int) -> None:
        """Pack all but the last `keep`, which may still gain attributes."""
        done = self.open[: len(self.open) - keep]
        del self.open[: len(done)]
        self.keys.update(dict.fromkeys(chain.from_iterable(done)))
        if len(self.keys) > MAX_KEYS:
            raise InputError(
                f"{self.name} has more than {MAX_KEYS:,} different attributes. "
                "Export it with fewer."
            )
        # The spare field keeps the number of rows when no record has an attribute.
        fields = pa.struct([(key, TEXT) for key in {"": None, **self.keys}])
        self.packed.append(pa.Table.from_struct_array(pa.array(done, fields)))
        self.packed_rows += len(done)

    def columns(self) -> dict[str, pa.ChunkedArray]:
        self.pack(keep=0)
        table = pa.concat_tables(self.packed, promote_options="default")
        return {key: table[key].fill_null("") for key in self.keys}


def read_xes(source: Source, settings: Settings) -> Table:
    """Values stay text. `<global>` defaults are placeholders, so they fill in nothing."""
    name = source.name
    events, traces = _Records(name), _Records(name)
    traces.open.append({})  # For events outside any trace.
    lines, trace_of = array("q"), array("q")
    parser = expat.ParserCreate(settings.encoding or None, intern=None)  # Interning is slower.
    closed: list[str] = []
    depth = 0
    event: dict[str, str] = {}
    trace: dict[str, str] = {}
    trace_number = 0
    attribute_depth = 0  # The depth of the open event's attributes, or 0 outside an event.

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, event, trace, trace_number, attribute_depth
        depth += 1 - len(closed)
        closed.clear()
        if depth == attribute_depth:
            try:
                event[attributes["key"]] = attributes["value"]
            except KeyError:
                if tag == "event":
                    refuse("has an event inside another event")
            return
        if depth > (attribute_depth or 3):
            if depth > MAX_DEPTH:
                refuse(f"is nested more than {MAX_DEPTH} levels deep")
            if tag == "event":
                refuse("has an event inside something other than a trace")
            return
        attribute_depth = 0
        tag = tag.rpartition(":")[2]
        if depth == 2:
            trace_number = 0
        if depth == 1:
            if tag != "log":
                refuse(f"is XML but not an XES log: it opens with <{tag}>")
        elif tag == "event":
            event, attribute_depth = {}, depth + 1
            events.open.append(event)
            lines.append(parser.CurrentLineNumber)
            trace_of.append(trace_number)
        elif tag == "trace" and depth == 2:
            trace, trace_number = {}, traces.packed_rows + len(traces.open)
            traces.open.append(trace)
        elif trace_number and "key" in attributes and "value" in attributes:
            trace[attributes["key"]] = attributes["value"]

    def doctype(_name: str, system_id: str | None, _public_id: str | None, inline: int) -> None:
        if inline or system_id:
            refuse("has a DTD, which can declare entities and is no part of XES")

    def refuse(fault: str) -> NoReturn:
        raise InputError(
            f"{name} {fault} (line {parser.CurrentLineNumber}). Export the log again as XES or CSV."
        )

    parser.StartElementHandler = start
    # A built-in method costs far less per element than a Python function that tracks depth.
    parser.EndElementHandler = closed.append
    parser.StartDoctypeDeclHandler = doctype
    try:
        for number, piece in enumerate(source.pieces()):
            # XML allows nothing before its declaration, but editors leave blank lines there.
            parser.Parse(piece if number else _LATE_DECLARATION.sub(rb"\2\1", piece))
            events.pack(keep=1)
            traces.pack(keep=1)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        if error.code in _CUT_OFF:
            refuse("is cut off before the log ends")
        if error.code in _MISENCODED:
            raise InputError(
                f"{name} has a character that is not valid XML (line {error.lineno}). "
                "Export the log again, or name the encoding that it was saved in.",
                setting="encoding",
            ) from error
        refuse(f"is not valid XML: {expat.ErrorString(error.code)}")
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise InputError(
            f"{name} cannot be read in that encoding. Save it as UTF-8.", setting="encoding"
        ) from error

    columns = events.columns()
    if not columns:
        fault = "only events without attributes" if lines else "no events"
        raise InputError(f"{name} is an XES log with {fault}. Export the log again.")
    numbers = np.asarray(trace_of)
    cases = {f"case:{key}": column.take(numbers) for key, column in traces.columns().items()}
    cells = text_frame([*columns, *cases], [*columns.values(), *cases.values()])
    return Table(name, cells, np.asarray(lines))
