"""Reads a column of times, in one format for the whole column."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Bools, Ints
from ...base.errors import InputError
from ..tables.chunks import map_chunks
from ..tables.table import TEXT
from .dates import DAY, MINUTE, NO_TIME, ORDERS, DateParts
from .epochs import find_scale

_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-][\d:]+)?)?")
_BARE_DATE = r"\d{1,4}[-/.]\w{1,10}[-/.]\d{1,4}"
# Exports write years such as 0001 and 9999 for "no time".
_EARLIEST, _LATEST = np.array(["1700", "2200"], dtype="datetime64[us]").astype(np.int64)


@dataclass(frozen=True, eq=False)
class Times:
    """Microseconds per row, with `NO_TIME` for a blank or unreadable cell."""

    instant: Ints
    local: Ints
    notes: tuple[str, ...] = ()
    order: str | None = None
    """The key of `ORDERS` that the dates were read by, if they needed one."""

    @property
    def zoned(self) -> bool:
        return not np.array_equal(self.instant, self.local)

    def take(self, rows: Ints | Bools | slice) -> "Times":
        instant = self.instant[rows]
        return Times(
            instant, instant if self.local is self.instant else self.local[rows], self.notes
        )


def read_times(text: pa.ChunkedArray, column: str, time_format: str | None) -> Times:
    """`time_format` is a key of `ORDERS`, a strptime pattern, or `None` to find it out."""
    order = re.sub(r"[ _-]*first$", "-first", (time_format or "").strip().lower())
    if time_format and order not in ORDERS:
        times = _read_pattern(text, time_format)
    else:
        times = (
            _read_iso(text)
            or _read_dates_and_clocks(text, column, order)
            or _read_any(text, column, order)
        )
    return _plausible(times)


def typed_times(times: pd.DatetimeIndex) -> Times:
    instant = times.as_unit("us").asi8
    local = times.tz_localize(None).as_unit("us").to_numpy().view(np.int64) if times.tz else instant
    return _plausible(Times(instant, local))


def _plausible(times: Times) -> Times:
    if times.local.min(initial=0) >= _EARLIEST and times.local.max(initial=0) < _LATEST:
        return times
    plausible = (times.local >= _EARLIEST) & (times.local < _LATEST)
    instant, local = (np.where(plausible, t, NO_TIME) for t in (times.instant, times.local))
    return Times(instant, local, times.notes, times.order)


def _read_iso(text: pa.ChunkedArray) -> Times | None:
    """The quick way, or `None` unless the column holds only ISO 8601 times and blanks."""
    filled = pc.greater_equal(pc.binary_length(text), len("2024-03-12"))
    first = pc.index(filled, True).as_py()
    # A cast that fails on every value is slow, so one value is tried first.
    if first < 0 or not _ISO.fullmatch(example := text[first].as_py()):
        return None
    if not pc.all(filled).as_py():
        if pc.any(pc.match_substring_regex(text.filter(pc.invert(filled)), r"\d")).as_py():
            return None
        text = pc.if_else(filled, text, None)
    try:
        if not re.search(r":.*[Z+-]", example):
            local = _cast(text)
            return Times(local, local)
        instant = _cast(text, "UTC")
        minutes = pc.binary_slice(text.cast(pa.large_binary()), 0, len("2024-03-12T10:15"))
        return Times(instant, _cast(minutes.cast(TEXT)) + instant % MINUTE * (instant != NO_TIME))
    except pa.ArrowInvalid:
        return None


def _cast(text: pa.ChunkedArray, zone: str | None = None) -> Ints:
    def microseconds(chunk: pa.Array) -> Ints:
        # Going by way of nanoseconds accepts fractions of up to nine digits.
        nanoseconds = chunk.cast(pa.timestamp("ns", zone)).cast(pa.int64()).fill_null(NO_TIME)
        values = nanoseconds.to_numpy()
        return np.where(values == NO_TIME, NO_TIME, values // 1000)

    return map_chunks(microseconds, text, np.int64)


def _read_dates_and_clocks(text: pa.ChunkedArray, column: str, order: str) -> Times | None:
    """The quick way for "25/03/2024 9:05", or `None` unless all cells are like that or blank.

    Millions of distinct times have few distinct dates and clock times, and each is read once.
    """
    if len(text) < 1000:
        return None
    halves = pc.split_pattern(text, " ", max_splits=1)
    codes, pieces = _distinct(pc.list_flatten(halves))
    sizes = pc.list_value_length(halves).to_numpy()
    ends = np.cumsum(sizes)
    date, date_pieces = pd.factorize(codes[ends - sizes])
    clock, clock_pieces = pd.factorize(np.where(sizes == 2, codes[ends - 1], len(pieces)))
    dates = pieces.take(date_pieces)
    clocks = pieces.reindex(clock_pieces, fill_value="")
    blank = (dates == "").to_numpy()
    if not (blank | dates.str.fullmatch(_BARE_DATE)).all():
        return None
    parts = DateParts.of(pa.chunked_array(("1970-01-01 " + clocks).str.strip()))
    if (parts.local("year-first") == NO_TIME).any() or parts.zoned.any():
        return None
    days = _read_any(pa.chunked_array(dates), column, order)
    if ((days.local == NO_TIME) != blank).any() or (clocks != "").iloc[clock[blank[date]]].any():
        return None
    local = days.local[date] + parts.clock[clock]
    return Times(local, local, days.notes, days.order)


def _distinct(text: pa.ChunkedArray) -> tuple[Ints, "pd.Series[str]"]:
    encoded = text.dictionary_encode().combine_chunks()
    return encoded.indices.to_numpy(), pd.Series(encoded.dictionary, dtype="str").str.strip()


def _read_any(text: pa.ChunkedArray, column: str, order: str) -> Times:
    codes, values = _distinct(text)
    filled = values[values != ""]
    if scale := find_scale(filled.iloc[:: len(filled) // 1000 + 1]):
        instant = scale.read(values)[codes]
        return Times(instant, instant, (f"Read the numbers in {column!r} as {scale.name}.",))

    parts = DateParts.of(pa.chunked_array(values))
    readings = {name: parts.local(name) for name in ORDERS}
    notes = []
    if not (readings["day-first"] != NO_TIME).any() and (readings["month-first"] == NO_TIME).all():
        order = "year-first"
    elif not order:
        order = _choose_order(readings, parts, values, column)
        notes.append(f"Read the dates in {column!r} as {order}.")
    local = readings[order]
    valid = local != NO_TIME
    if parts.zoned[valid].any() and not parts.zoned[valid].all():
        notes.append(f"Only some times in {column!r} have a UTC offset. The rest count as UTC.")
    instant = np.where(valid, local - parts.offset, NO_TIME)
    return Times(instant[codes], local[codes], tuple(notes), order)


def _choose_order(
    readings: dict[str, Ints], parts: DateParts, values: "pd.Series[str]", column: str
) -> str:
    """The order that reads the most values, unless another one has a fair claim."""
    valid = {order: local != NO_TIME for order, local in readings.items()}
    # 24-03-12 is rare beside 12-03-24, so it counts only if it keeps the dates closer together.
    usual = max(("day-first", "month-first"), key=lambda order: valid[order].sum())
    short_years = valid["year-first"] & (parts.digits[0] == 2)
    if short_years.any() and not (
        short_years.sum() >= valid[usual].sum()
        and np.ptp(readings["year-first"][short_years]) < np.ptp(readings[usual][valid[usual]])
    ):
        valid["year-first"] &= ~short_years

    best = max(valid, key=lambda order: valid[order].sum())
    for rival in (order for order in ORDERS if order != best):
        only_best, only_rival = valid[best] & ~valid[rival], valid[rival] & ~valid[best]
        differ = valid[best] & valid[rival] & (readings[best] != readings[rival])
        if only_rival.sum() > only_best.sum() / 10:
            raise InputError(
                f"The dates in {column!r} are in two formats: {values[only_best].min()!r} is "
                f"{best} and {values[only_rival].min()!r} is {rival}. Give them one format, "
                "or choose one and have the other dates left out.",
                setting="time_format",
            )
        if differ.any() and not only_best.any():
            row = int(differ.argmax())
            meanings = [f"{_spell(readings[order][row])} ({order})" for order in (best, rival)]
            raise InputError(
                f"The dates in {column!r} can be read in two ways: {values.iloc[row]!r} is "
                f"{' or '.join(meanings)}. Choose which.",
                setting="time_format",
            )
    return best


def _spell(time: int) -> str:
    date = pd.Timestamp(np.datetime64(int(time // DAY), "D"))
    return f"{date.day} {date.month_name()} {date.year}"


def _read_pattern(text: pa.ChunkedArray, pattern: str) -> Times:
    codes, values = _distinct(text)

    def parse(pattern: str, *, exact: bool) -> Ints:
        times = pd.to_datetime(values, format=pattern, exact=exact, errors="coerce", utc=True)
        return times.dt.tz_localize(None).dt.as_unit("us").to_numpy().view(np.int64)

    refusal = InputError(
        f"{pattern!r} is not a time format. Give day-first, month-first, year-first or a pattern "
        "such as %d.%m.%Y %H:%M.",
        setting="time_format",
    )
    if "%" not in pattern:
        raise refusal
    try:
        instant = local = parse(pattern, exact=True)
        if (bare := re.sub(r"\s*%[zZ]$", "", pattern)) != pattern:
            local = np.where(instant == NO_TIME, NO_TIME, parse(bare, exact=False))
    except (ValueError, re.error) as error:
        raise refusal from error
    yearless = () if re.search("%[YyGcx]", pattern) else ("Times with no year count as 1900.",)
    return Times(instant[codes], local[codes], yearless)
