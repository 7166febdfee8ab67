"""Takes the three values that logkin needs from one event's JSON."""

import json
import re

from .event_types import EVENT_TYPES

_TYPE = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"\$type"\s*:\s*"KaVE\.[\w.]*\.(\w+Event)[,"]')
_TYPE_NAME = re.compile(r"KaVE\.[\w.]*\.(\w+Event)\b")
_PLAIN_VALUE = re.compile(rb'\s*:\s*(?:"([^"\\]*)"|(\d+|true|false))\s*[,}]')
_KEYS = {name: f'"{kind.key}"'.encode() for name, kind in EVENT_TYPES.items() if kind.key}

Event = tuple[str, str, str]
"""Its type, detail and time."""


def read_event(document: bytes) -> Event | None:
    """`None` for anything but a KaVE event.

    Most of an event can be a syntax tree, so values are looked up without parsing it. That is
    safe because KaVE writes the type first, and nothing nested has a field with these names.
    """
    opening = _TYPE.match(document)
    if opening and document[-8:].rstrip().endswith(b"}"):
        name = opening[1].decode()
        detail = _plain_value(document, _KEYS[name]) if name in _KEYS else ""
        time = _plain_value(document, b'"TriggeredAt"')
        if detail is not None and time is not None:
            return name, detail, time
    return parse_event(document)


def _plain_value(document: bytes, key: bytes) -> str | None:
    start = document.rfind(key)
    value = _PLAIN_VALUE.match(document, start + len(key)) if start >= 0 else None
    return (value[1] or value[2] or b"").decode(errors="replace") if value else None


def parse_event(document: bytes) -> Event | None:
    """The same as `read_event`, by parsing the whole document."""
    try:
        event = json.loads(document)
    except (ValueError, RecursionError):
        return None
    found = _TYPE_NAME.match(str(event.get("$type"))) if isinstance(event, dict) else None
    if found is None:
        return None
    key = EVENT_TYPES[found[1]].key if found[1] in _KEYS else None
    return found[1], _text(event.get(key)), _text(event.get("TriggeredAt"))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()  # JSON can spell half a character.
    return json.dumps(value) if isinstance(value, int) else ""
