"""Reads XES: a row per event, with its trace's attributes as `case:` columns."""

import re
from array import array
from itertools import chain

import numpy as np
import pyarrow as pa

from ..errors import InputError
from ..settings import Settings
from . import limits
from .safe_xml import SafeXml
from .source import Source
from .table import TEXT, Table, text_frame

_XML = re.compile(rb"<(\?xml|!|(\w+:)?log\b|[\w:]+(\s[^>]*)?>\s*<)", re.IGNORECASE)


def is_xml(source: Source) -> bool:
    return bool(_XML.match(source.opening()))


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
        limits.check_shape(self.packed_rows + len(done), len(self.keys), self.name)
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
    xml = SafeXml(source, settings.encoding)
    parser, refuse = xml.parser, xml.refuse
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
            limits.NESTING.check(depth, name)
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

    def pack() -> None:
        events.pack(keep=1)
        traces.pack(keep=1)

    parser.StartElementHandler = start
    # A built-in method costs far less per element than a Python function that tracks depth.
    parser.EndElementHandler = closed.append
    xml.parse(pack)

    columns = events.columns()
    if not columns:
        fault = "only events without attributes" if lines else "no events"
        raise InputError(f"{name} is an XES log with {fault}. Export the log again.")
    limits.check_shape(len(lines), len(columns) + len(traces.keys), name)
    numbers = np.asarray(trace_of)
    cases = {f"case:{key}": column.take(numbers) for key, column in traces.columns().items()}
    cells = text_frame([*columns, *cases], [*columns.values(), *cases.values()])
    return Table(name, cells, np.asarray(lines))
