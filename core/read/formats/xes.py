"""Reads XES: a row per event, with its trace's attributes as `case:` columns."""

import re
from array import array
from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc

from ...base.errors import InputError
from ...model.settings import Settings
from ..sources import limits
from ..sources.source import Source
from ..tables.table import Table, text_frame
from .attribute_sets import AttributeSets
from .plain_xes import cut_after_traces, read_plain
from .safe_xml import SafeXml

_XML = re.compile(rb"<(\?xml|!|(\w+:)?log\b|[\w:]+(\s[^>]*)?>\s*<)", re.IGNORECASE)
_OTHER_ENCODING = re.compile(rb"""encoding\s*=\s*["'](?!utf-8)""", re.IGNORECASE)


def is_xml(source: Source) -> bool:
    return bool(_XML.match(source.opening()))


def read_xes(source: Source, settings: Settings) -> Table:
    """Values stay text. `<global>` defaults are placeholders, so they fill in nothing."""
    name = source.name
    events, traces = AttributeSets(source), AttributeSets(source)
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

    def pieces() -> Iterator[bytes]:
        """Takes plain traces itself, and gives the parser only their line ends to count."""
        utf8 = not (settings.encoding or _OTHER_ENCODING.search(source.opening()))
        given = 0
        for piece in cut_after_traces(source.pieces()):
            # The parser lags behind what it was given while it is inside a comment.
            at_top = depth - len(closed) == 1 and parser.CurrentByteIndex == given and not cdata
            plain = read_plain(piece, utf8=utf8) if at_top else None
            first_line = parser.CurrentLineNumber
            rest = b"\n" * piece.count(b"\n") if plain else piece
            yield rest
            given += len(rest)
            if plain:
                trace_of.extend((plain.trace_of + traces.packed_rows + len(traces.open)).tolist())
                lines.extend((plain.lines + first_line).tolist())
                for sets, found in ((traces, plain.traces), (events, plain.events)):
                    sets.extend(found.count, found.owners, found.keys, found.values)
            else:
                events.pack(keep=1)
                traces.pack(keep=1)

    parser.StartElementHandler = start
    # A built-in method costs far less than a Python function that tracks depth.
    parser.EndElementHandler = closed.append
    cdata: list[bool] = []
    parser.StartCdataSectionHandler = lambda: cdata.append(True)
    parser.EndCdataSectionHandler = cdata.clear
    xml.parse(pieces=pieces())

    columns = events.columns()
    if not columns:
        fault = "only events without attributes" if lines else "no events"
        raise InputError(f"{name} is an XES log with {fault}. Export the log again.")
    numbers, of_traces = np.asarray(trace_of), traces.columns()
    source.check_shape(len(lines), len(columns) + len(of_traces))
    repeats = np.bincount(numbers, minlength=traces.packed_rows)
    source.check_unpacked(sum(pc.binary_length(c).to_numpy() @ repeats for c in of_traces.values()))
    cases = {f"case:{key}": column.take(numbers) for key, column in of_traces.items()}
    cells = text_frame([*columns, *cases], [*columns.values(), *cases.values()])
    return Table(name, cells, np.asarray(lines))
