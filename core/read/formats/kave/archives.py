"""Makes a table of the events in KaVE's archives."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

import numpy as np
import pyarrow as pa

from ....base.errors import InputError
from ....base.progress import report
from ....base.words import count
from ....model.settings import Settings
from ...sources import limits
from ...sources.archives import is_clutter
from ...sources.source import Source
from ...tables.table import TEXT, Table, text_frame
from .event_json import Event, read_event
from .event_types import Names, names_of
from .granularities import UNREADABLE, dropped_notes, name_columns, sift
from .layout import event_archives

_BATCH = 5000
_names_of = lru_cache(maxsize=20_000)(names_of)


class _Developer:
    """One person's events: a time and two small numbers each."""

    def __init__(self) -> None:
        self.kinds: dict[Names | None, int] = {}
        self.dates: dict[str, int] = {}
        self.codes, self.days = array("B"), array("i")
        self.packed_times: list[pa.Array] = []
        self.times: list[str] = []

    def add(self, event: Event) -> None:
        type_name, detail, time = event
        self.codes.append(self.kinds.setdefault(_names_of(type_name, detail), len(self.kinds)))
        self.days.append(self.dates.setdefault(time[:10], len(self.dates)))
        self.times.append(time)
        if len(self.times) == _BATCH:
            self.packed_times.append(pa.array(self.times, TEXT))
            self.times.clear()

    def rows(self, name: str, dropped: Counter[str]) -> pa.Table:
        kinds, codes = list(self.kinds), np.asarray(self.codes)
        kept, left_out = sift(kinds, codes, np.asarray(self.days))
        dropped.update(left_out)
        times = pa.chunked_array([*self.packed_times, pa.array(self.times, TEXT)])
        return pa.table(
            {
                "developer": pa.repeat(pa.scalar(name, TEXT), int(kept.sum())),
                "time": times.filter(pa.array(kept)),
                **name_columns(kinds, codes[kept]),
            }
        )


def read_kave_archives(sources: Sequence[Source], _settings: Settings) -> Table:
    """A row per event. A developer is named after their archive."""
    name = sources[0].name
    if len(sources) > 1:
        name += f" and {count(len(sources) - 1, 'more file')}"
    dropped: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    tables: list[pa.Table] = []
    for number, source in enumerate(sources):
        for person, events in _developers(source, dropped, partial(_report, number, len(sources))):
            seen[person] += 1
            numbered = f"{person} ({seen[person]})" if seen[person] > 1 else person
            tables.append(events.rows(numbered, dropped))
            limits.FILES.check(len(tables), name)
            limits.ROWS.check(sum(map(len, tables)), name)
    notes = dropped_notes(dropped)
    if not any(map(len, tables)):
        raise InputError(" ".join([f"{name} has no events to study.", *notes, "Choose another."]))
    if repeated := sum(times > 1 for times in seen.values()):
        notes.append(f"Archives with one name are numbered as different people ({repeated:,}).")
    rows = pa.concat_tables(tables)
    cells = text_frame(rows.column_names, rows.columns)
    return Table(name, cells, np.arange(1, len(rows) + 1), tuple(notes), dict(+dropped), "row")


def _developers(
    source: Source, dropped: Counter[str], progress: Callable[[float], None]
) -> Iterator[tuple[str, _Developer]]:
    # Nothing unpacked is kept, so only the ratio is limited and not the size.
    allowance = source.allowance or max(limits.UNPACKED_FLOOR, limits.UNPACKED_RATIO * source.size)
    unpacked = 0
    for name, files in event_archives(source, progress):
        # Several people's archives may have been unpacked into folders and zipped as one.
        folders: dict[bytes, _Developer] = defaultdict(_Developer)
        for path, document in files:
            unpacked += len(document)
            if unpacked > allowance:
                source.check_unpacked(unpacked)
            if event := read_event(document):
                folders[path.rpartition(b"/")[0]].add(event)
                if len(folders) > 1:
                    limits.FILES.check(len(folders), name)
            elif not (path.endswith(b"/") or is_clutter(path.decode(errors="replace"))):
                dropped[UNREADABLE] += 1
        stem = re.sub(r"(?i)\.zip$", "", name)
        for folder, events in folders.items():
            yield stem if len(folders) == 1 else f"{stem}/{folder.decode(errors='replace')}", events


def _report(done: int, total: int, share: float) -> None:
    report("Reading KaVE events", (done + share) / total)
