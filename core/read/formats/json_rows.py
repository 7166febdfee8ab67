"""Reads JSON Lines and JSON arrays: a row per object, with nested objects as dotted columns."""

import json
import re
from array import array
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...base.errors import InputError
from ...base.progress import report
from ...model.settings import Settings
from ..sources import limits
from ..sources.encoding import as_utf8
from ..sources.source import Source
from ..tables.table import Table, text_frame
from .attribute_sets import AttributeSets

Object = tuple[tuple[str, Any], ...]
"""As pairs, so that a repeated key loses no value."""

# Comment lines and Markdown fences come along when JSON is pasted into a file.
_COMMENT = r"(?://|#|```)[^\n]*+"
_JSON = re.compile(rf'(?:{_COMMENT}\s*+)*+(?:(?:\[\s*)?\{{\s*["}}]|\[\s*\]\s*$)'.encode())
_BETWEEN = re.compile(rf"(?:[\s,\ufeff]++|{_COMMENT})*+")
_BATCH = 20_000
# Numbers stay as they are written, so long ids and times lose no digits.
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=lambda _: None
)


def is_json(source: Source) -> bool:
    return bool(_JSON.match(source.opening()))


def read_json(source: Source, settings: Settings) -> Table:
    name = source.name
    data, notes = as_utf8(source, settings.encoding)
    text = data.decode()
    del data
    rows, lines, unit = AttributeSets(source), array("q"), "line"
    try:
        objects = _objects(text, name)
        if wrapped := _wrapped(text):
            notes.append(f"Read {wrapped[0]} in {name}.")
            objects, unit = enumerate(wrapped[1], start=1), "item"
        for line, members in objects:
            rows.open.append(_flatten(members, {}, "", 1, name))
            lines.append(line)
            if len(rows.open) == _BATCH:
                rows.pack()
        columns = rows.columns()
    except json.JSONDecodeError as error:
        cut_off = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        fault = "is cut off" if cut_off else "is not valid JSON"
        raise InputError(f"{name} {fault} (line {error.lineno}). Export the log again.") from error
    except RecursionError as error:
        raise limits.NESTING.refusal(name) from error
    except UnicodeEncodeError as error:
        raise InputError(f"{name} has half of a character. Export the log again.") from error
    if not columns:
        raise InputError(f"{name} is a JSON file with no events. Export the log again.")
    if len(lines) > 1 and lines[-1] == lines[0]:
        lines, unit = array("q", range(1, len(lines) + 1)), "item"
    cells = text_frame(columns, list(columns.values()))
    return Table(name, cells, np.asarray(lines), tuple(notes), unit=unit)


def _objects(text: str, name: str) -> Iterator[tuple[int, Object]]:
    """Each object and its line, whether they follow one another or stand in an array."""
    line, counted, in_array, next_report = 1, 0, False, 0
    position = _skip(text, 0)
    while position < len(text):
        if text[position] == ("]" if in_array else "["):
            in_array, end = not in_array, position + 1
        else:
            line += text.count("\n", counted, position)
            counted = position
            value, end = _DECODER.raw_decode(text, position)
            if not isinstance(value, tuple):
                raise InputError(
                    f"{name} has a value that is not an object (line {line}). "
                    "Export the log with one object for each event."
                )
            yield line, value
        position = _skip(text, end)
        if position >= next_report:
            report(f"Reading {name}", position / len(text))
            next_report = position + limits.MB
    if in_array:
        raise json.JSONDecodeError("Unterminated array", text, len(text))


def _wrapped(text: str) -> tuple[str, list[Object]] | None:
    """What was read, and the events, of a file that is one object around them all."""
    start = _skip(text, 0)
    if not text.startswith("{", start):
        return None
    members, end = _DECODER.raw_decode(text, start)
    if _skip(text, end) < len(text):
        return None
    if rows := _by_column(members):
        return "a column per key", rows
    lists = _lists(members)
    return (f"the list {lists[0][0]!r}", lists[0][1]) if len(lists) == 1 else None


def _lists(members: Object) -> list[tuple[str, list[Object]]]:
    """Such as {"events": [...]}, or else one level down, as in {"hits": {"hits": [...]}}."""
    inner = [pair for _, value in members if isinstance(value, tuple) for pair in value]
    for level in (members, inner):
        found = [
            (key, value)
            for key, value in level
            if isinstance(value, list) and value and all(isinstance(v, tuple) for v in value)
        ]
        if found:
            break
    return found


def _by_column(members: Object) -> list[Object]:
    """pandas writes {"user": {"0": "ann", "1": "bob"}, ...} by default."""
    if len(members) < 2 or not all(isinstance(column, tuple) for _, column in members):
        return []
    index, *others = ([row for row, _ in column] for _, column in members)
    if any(other != index for other in others) or not all(map(str.isdigit, index)):
        return []
    return [tuple((key, column[row][1]) for key, column in members) for row in range(len(index))]


def _skip(text: str, position: int) -> int:
    between = _BETWEEN.match(text, position)
    assert between is not None
    return between.end()


def _flatten(
    members: Object, row: dict[str, str], prefix: str, depth: int, name: str
) -> dict[str, str]:
    limits.NESTING.check(depth, name)
    for key, value in members:
        key = prefix + key
        if isinstance(value, tuple):
            limits.HEADER_LENGTH.check(len(key), name)
            _flatten(value, row, f"{key}.", depth + 1, name)
            continue
        if key in row:
            key = f"{key} ({len(row) + 1})"
        row[key] = value if isinstance(value, str) else _spell(value, depth, name)
    return row


def _spell(value: object, depth: int, name: str) -> str:
    limits.NESTING.check(depth, name)
    if isinstance(value, list):
        return ", ".join(_spell(item, depth + 1, name) for item in value)
    if isinstance(value, tuple):
        return ", ".join(f"{key}: {_spell(item, depth + 1, name)}" for key, item in value)
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
