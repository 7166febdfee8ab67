"""What access logs and action logs share: lines by user, cut into bursts, become commands."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa

from ....base.errors import InputError
from ....base.progress import report, tracked
from ....base.words import count, listing
from ....model.settings import Settings
from ...sources import limits
from ...sources.encoding import as_utf8
from ...sources.source import Source
from ...tables.table import TEXT, Table, name_lines, text_frame

Step = TypeVar("Step")

GAP = 2
"""A longer pause, in seconds, ends a command."""
SLOW_GAP = 600
"""The longest pause inside a command that is plainly unfinished."""
APACHE_TIME = r"\[(?P<time>\d\d/\w{3}/\d{4}:\d\d:\d\d:\d\d [+-]\d{4})\]"
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_LONGEST_LINE = 20_000  # Apache accepts requests of 8,190 bytes.
_ESCAPED_BYTES = re.compile(r"(?:\\x[0-9a-f]{2})+")


class Entry(NamedTuple, Generic[Step]):
    time: datetime
    line: int
    step: Step


def opens_with(pattern: re.Pattern[str], source: Source) -> bool:
    """Whether one of the first lines fits. A log that was cut may open with half a line."""
    lines = source.opening().splitlines()
    return any(pattern.match(line.decode("latin-1")) for line in lines[:5])


class ServerLog(Generic[Step]):
    """The lines of one server's files. They are read together, as a command may span two."""

    def __init__(self, sources: Sequence[Source], settings: Settings) -> None:
        self.sources, self.settings = sources, settings
        self.name = listing([source.name for source in sources], most=3)
        self.entries: dict[str, list[Entry[Step]]] = defaultdict(list)
        self.dropped: Counter[str] = Counter()
        self.notes: list[str] = []

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, datetime, re.Match[str]]]:
        """The number, time and fields of each line that can be read."""
        for source in self.sources:
            data, notes = as_utf8(source, self.settings.encoding)
            self.notes += notes
            stream, unread = io.BytesIO(data), []
            for number, line in enumerate(io.TextIOWrapper(stream, "utf-8", "replace"), start=1):
                if number % 20_000 == 0:
                    report(f"Reading {source.name}", stream.tell() / len(data))
                    limits.ROWS.check(number, source.name)
                fields = pattern.match(line[:_LONGEST_LINE].strip())
                if fields and (time := _read_time(fields["time"])):
                    yield number, time, fields
                elif line.strip():
                    unread.append(number)
            if unread:
                self.dropped["unreadable line"] += len(unread)
                self.notes.append(
                    f"Left out {count(len(unread), 'line')} of {source.name} in another form "
                    f"({name_lines(unread)})."
                )

    def add(self, user: str, time: datetime, line: int, step: Step) -> None:
        if user in ("-", '""'):
            self.dropped["no user"] += 1
        else:
            self.entries[user].append(Entry(time, line, step))

    def table(
        self,
        name_commands: Callable[[list[Step]], Iterable[tuple[int, str]]],
        resumes: Callable[[Step, Step], bool] = lambda _last, _following: False,
    ) -> Table:
        """A row per command, at its first line."""
        rows = [
            (burst[start].time, burst[start].line, _unescape(user), command)
            for user in tracked(list(self.entries), "Finding svn commands")
            for burst in _bursts(self.entries[user], resumes)
            for start, command in name_commands([entry.step for entry in burst])
        ]
        if not rows:
            raise InputError(
                f"{self.name} has no svn command by a named user. "
                "Use a log from a server that asks people to sign in."
            )
        if nameless := self.dropped["no user"]:
            self.notes.append(f"Left out {count(nameless, 'line')} with no user.")
        kept = sum(map(len, self.entries.values()))
        self.dropped["merged into its command"] = kept - len(rows)
        found = f"Found {count(len(rows), 'svn command')} in {count(kept, 'line')} of {self.name}."
        times, lines, users, commands = zip(*sorted(rows), strict=True)
        columns = (users, commands, [time.isoformat() for time in times])
        cells = text_frame(
            ("user", "activity", "time"), [pa.chunked_array([c], TEXT) for c in columns]
        )
        return Table(self.name, cells, np.array(lines), (found, *self.notes), dict(+self.dropped))


def _bursts(
    entries: list[Entry[Step]], resumes: Callable[[Step, Step], bool]
) -> Iterator[list[Entry[Step]]]:
    burst: list[Entry[Step]] = []
    # Apache writes a line when its request ends, with the time at which it began.
    for entry in sorted(entries, key=lambda entry: entry.time):
        if burst and (pause := (entry.time - burst[-1].time).total_seconds()) > GAP:
            unfinished = pause <= SLOW_GAP and resumes(burst[-1].step, entry.step)
            if not unfinished:
                yield burst
                burst = []
        burst.append(entry)
    if burst:
        yield burst


@lru_cache(maxsize=1024)
def _read_time(text: str) -> datetime | None:
    try:
        if text[2] == "/":  # Not strptime, whose months follow the computer's language.
            month = _MONTHS.index(text[3:6]) + 1
            text = f"{text[7:11]}-{month:02}-{text[:2]}T{text[12:20]}{text[21:]}"
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _unescape(user: str) -> str:
    """Apache doubles backslashes, and writes other letters than ASCII as their bytes."""

    def letters(escaped: re.Match[str]) -> str:
        return bytes.fromhex(escaped[0].replace("\\x", "")).decode(errors="backslashreplace")

    return "\\".join(_ESCAPED_BYTES.sub(letters, part) for part in user.split("\\\\"))
