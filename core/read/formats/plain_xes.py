"""The quick way through XES traces that are written in the usual plain form.

Most exporters write nothing but flat `<string key="..." value="..."/>` elements. In a stretch
that holds only those, the quotation marks alone locate every key and value, with no Python call
per element. The pattern admits only well-formed XML, and the parser reads whatever it does not.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Ints
from ..tables.table import TEXT

_END = b"</trace>"
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
_SPACE = r"(?:[ \t]|\r?\n)*"
_QUOTED = rf'"(?:[^"<&\x00-\x1f]|{"|".join(_ENTITIES)})*"'
_ATTRIBUTES = (
    rf"(?:<(?:string|date|int|float|boolean|id) key={_QUOTED} value={_QUOTED} ?/>{_SPACE})*"
)
_EVENTS = rf"(?:<event>{_SPACE}{_ATTRIBUTES}</event>{_SPACE})*"
_PLAIN = rf"\A(?:{_SPACE}<trace>{_SPACE}{_ATTRIBUTES}{_EVENTS}</trace>)+\z"


@dataclass(frozen=True, eq=False)
class Attributes:
    """Of `count` events or traces. `owners` numbers them from 0."""

    count: int
    owners: Ints
    keys: pa.Array
    values: pa.Array


@dataclass(frozen=True, eq=False)
class PlainTraces:
    traces: Attributes
    events: Attributes
    trace_of: Ints
    lines: Ints
    """Per event, the line ends before it."""


def cut_after_traces(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, in pieces that end with a trace where they can."""
    rest = b""
    for piece in pieces:
        end = piece.rfind(_END) + len(_END) if _END in piece else len(piece)
        yield rest + piece[:end]
        rest = piece[end:]
    yield rest


def read_plain(piece: bytes, *, utf8: bool) -> PlainTraces | None:
    """`None` unless the piece is whole traces in the plain form."""
    if not (piece.isascii() or (utf8 and piece.decode(errors="ignore").encode() == piece)):
        return None
    if not pc.match_substring_regex(pa.scalar(piece, pa.large_binary()), _PLAIN).as_py():
        return None
    codes = np.frombuffer(piece, np.uint8)
    quotes = np.flatnonzero(codes == ord('"'))
    tags = np.flatnonzero(codes == ord("<"))
    # No type of attribute begins with the same letter as "trace" or "event".
    trace_at, event_at = (tags[codes[tags + 1] == ord(letter)] for letter in "te")
    trace = np.searchsorted(trace_at, quotes[::4]) - 1
    event = np.searchsorted(event_at, quotes[::4]) - 1
    in_event = np.r_[event_at, -1][event] > trace_at[trace]

    quotes[::2] += 1
    buffers = [None, pa.py_buffer(np.r_[0, quotes].astype(np.int64)), pa.py_buffer(piece)]
    between_quotes = pa.Array.from_buffers(TEXT, len(quotes), buffers)

    def text(places: Ints) -> pa.Array:
        found = between_quotes.take(places)
        for entity, character in _ENTITIES.items() if b"&" in piece else ():
            found = pc.replace_substring(found, entity, character)
        return found

    def attributes(count: int, owners: Ints, which: Ints) -> Attributes:
        return Attributes(count, owners[which], text(4 * which + 1), text(4 * which + 3))

    return PlainTraces(
        attributes(len(trace_at), trace, np.flatnonzero(~in_event)),
        attributes(len(event_at), event, np.flatnonzero(in_event)),
        np.searchsorted(trace_at, event_at) - 1,
        np.searchsorted(np.flatnonzero(codes == ord("\n")), event_at),
    )
