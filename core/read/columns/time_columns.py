"""Which column says when each event happened."""

from collections.abc import Mapping

import pandas as pd

from ..times.dates import MIDNIGHT, is_date
from ..times.epochs import find_scale
from .vocabulary import END_WORDS, FILLER_WORDS, NOT_EVENT_TIMES, START_WORDS, TIME_WORDS, words

_CLOCK = r"(?i)\d{1,2}[:h]\d\d(:\d\d([.,]\d+)?)?\s*([ap]\.?m\.?)?\s*(Z|[+-]\d\d:?\d\d)?"
_PLAIN_WORDS = TIME_WORDS | FILLER_WORDS | START_WORDS | END_WORDS
_TIME_NAMES = TIME_WORDS | START_WORDS | END_WORDS | {"created", "updated", "timecreated"}


def holds_times(cells: "pd.Series[str]") -> bool:
    filled = _filled(cells)
    return len(filled) > 0 and bool(is_date(filled).mean() >= 0.5)


def best_time_columns(sample: Mapping[str, "pd.Series[str]"]) -> list[str]:
    """The column that fits best, or all that tie."""
    sample = {h: cells for h, cells in sample.items() if NOT_EVENT_TIMES.isdisjoint(words(h))}
    merits = {
        header: ((cells != "").mean() >= 0.5, *_name_merit(header), _has_clock(cells))
        for header, cells in sample.items()
        if holds_times(cells) or (_says_time(header) and _holds_numeric_times(cells))
    }
    if not merits:
        # Reading it will say what is wrong with it, where ignoring it would be silent.
        named = [h for h in sample if not TIME_WORDS.isdisjoint(words(h))]
        return [h for h in named if _PLAIN_WORDS.issuperset(words(h))]
    top = max(merits.values())
    tied = [header for header, merit in merits.items() if merit == top]
    return tied[:1] if all(sample[h].equals(sample[tied[0]]) for h in tied) else tied


def is_end_of(start: str | None, header: str, cells: "pd.Series[str]") -> bool:
    """Whether a column says when each event ended, as "End time" does beside "Start time"."""
    is_named = start is not None and _name_merit(header) == (True, 0)
    return is_named and (holds_times(cells) or _holds_numeric_times(cells))


def date_and_clock(
    time: str | None, sample: Mapping[str, "pd.Series[str]"]
) -> tuple[str | None, str | None]:
    """Pair a column of dates with its column of clock times, given either of them."""
    if time is None or (_has_clock(sample[time]) and not _holds_clocks(sample[time])):
        return time, None
    named = {
        header: cells
        for header, cells in sample.items()
        if header != time and _says_time(header) and NOT_EVENT_TIMES.isdisjoint(words(header))
    }
    given_clock = _holds_clocks(sample[time])
    if given_clock:
        others = [h for h, cells in named.items() if holds_times(cells) and not _has_clock(cells)]
    else:
        others = [h for h, cells in named.items() if _holds_clocks(cells)]
    alike = [h for h in others if set(words(h)) - TIME_WORDS == set(words(time)) - TIME_WORDS]
    others = alike or [h for h in others if _name_merit(h) >= (True, 1)]
    if len(others) != 1:
        return time, None
    return (others[0], time) if given_clock else (time, others[0])


def _filled(cells: "pd.Series[str]") -> "pd.Series[str]":
    filled = cells[cells != ""]
    return filled.iloc[:: len(filled) // 200 + 1]


def _says_time(header: str) -> bool:
    return not _TIME_NAMES.isdisjoint(words(header))


def _name_merit(header: str) -> tuple[bool, int]:
    """An event's own time beats that of something else, and a start beats an end."""
    parts = set(words(header))
    if "case" in parts:
        return False, -1
    edge = 2 if parts & START_WORDS else 0 if parts & END_WORDS else 1
    return bool(parts) and parts <= _PLAIN_WORDS, edge


def _has_clock(cells: "pd.Series[str]") -> bool:
    cells = _filled(cells).str.replace(MIDNIGHT, "", regex=True)
    return bool(cells.str.contains(r"\d[:h]\d\d|\d{9}|\d{5}[.,]\d|[ T]\d+\.\d\d").any())


def _holds_clocks(cells: "pd.Series[str]") -> bool:
    filled = _filled(cells)
    return len(filled) > 0 and bool(filled.str.fullmatch(_CLOCK).mean() >= 0.5)


def _holds_numeric_times(cells: "pd.Series[str]") -> bool:
    filled = _filled(cells)
    compact = filled.str.fullmatch(r"(19|20)\d\d[01]\d[0-3]\d([T _]?\d{4,6}.*)?")
    return find_scale(filled) is not None or bool(len(filled) and compact.mean() >= 0.5)
