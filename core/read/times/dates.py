"""Takes written dates apart, and puts them together in a given order of day, month and year."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Bools, Ints

SECOND = 1_000_000
MINUTE = 60 * SECOND
DAY = 1440 * MINUTE
NO_TIME = np.iinfo(np.int64).min
"""Times are microseconds since 1970. This one is NumPy's NaT."""

MIDNIGHT = r"[ T](0?0:00(:00(\.0+)?)?|12:00(:00)? AM)$"
"""What spreadsheets and databases add to a date that has no time."""
ORDERS = {"day-first": (2, 1, 0), "month-first": (2, 0, 1), "year-first": (0, 1, 2)}
"""The positions of the year, the month and the day."""

_MONTH_NAMES = (
    "january januar janvier enero januari jän",
    "february februar février febrero februari",
    "march märz mars marzo maart mrz mrt",
    "april avril abril",
    "may mai mayo mei",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto augustus",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"
}
_ZONE_HOURS = {
    **dict.fromkeys(["", "z", "utc", "gmt", "wet"], 0),
    **{"west": 1, "bst": 1, "cet": 1, "mez": 1, "cest": 2, "mesz": 2, "eet": 2, "eest": 3},
    **{"edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8},
    **{"ist": 5.5, "sgt": 8, "hkt": 8, "jst": 9, "kst": 9, "aest": 10, "aedt": 11},
}

_WORD = r"[a-zà-ÿ]{3,10}"
_WEEKDAY = "mo|tue|wed|thu|fr|sa|sun|di|mi|do|so|lun|mardi|mer|jeu|ven"
_SPACE = r"[\s\x{a0}\x{202f}]"
_BETWEEN = r"(?:st|nd|rd|th)?[-/., ]{1,2}"
_DATE = (
    rf"(?i)^(?:(?:{_WEEKDAY})[a-z]*[., ]+)?"
    rf"(?P<first>\d{{1,4}}|{_WORD}){_BETWEEN}(?P<second>\d{{1,2}}|{_WORD}){_BETWEEN}"
    r"(?P<third>\d{4}|\d{1,2})\.?"
    rf"(?:(?:[T_]|,?{_SPACE}+(?:at |à |um |- )?)(?P<hour>\d{{1,2}})(?:[:.h](?P<minute>\d\d?))?"
    r"(?:[:.](?P<seconds>\d\d?)(?:[.,:](?P<fraction>\d{1,6})\d*)?)?"
    rf"{_SPACE}*(?:(?P<half>[ap])\.? ?m\.?|uhr)? *(?P<zone>[a-z]{{0,4}}) *"
    r"(?:(?P<sign>[+-])(?P<zone_hour>\d\d?):?(?P<zone_minute>\d\d)?(?: [a-z]+)?)?"
    r"(?: ?[(\[].*[)\]])?)?$"
)
_RESPELLINGS = {
    # 20240312T101500
    r"^(\d{4})(\d\d)(\d\d)[T _]?(\d\d)(\d\d)(\d\d)": r"\1-\2-\3 \4:\5:\6",
    r"^(\d{4})(\d\d)(\d\d)[T _]?(\d\d)(\d\d)$": r"\1-\2-\3 \4:\5",
    r"^(\d{4})(\d\d)(\d\d)($| )": r"\1-\2-\3\4",
    # [12/Mar/2024:10:15:00 +0100]
    r"^\[?(\d+/\w+/\d{4}):([^\]]*)\]?$": r"\1 \2",
    # Tue Mar 12 10:15:00 CET 2024
    r"^(\w+ \w+ +\d+) (\d+:[\d:]+(?: [A-Z]+)?) (\d{4})": r"\1 \3 \2",
}


def is_date(cells: "pd.Series[str]") -> Bools:
    """Which cells are a date in some order. Bare numbers are not."""
    maybe = cells.str.contains(r"\d[-/., ]\w.*\d|\dT\d").to_numpy(dtype=bool)
    if not maybe.any():
        return maybe
    parts = DateParts.of(pa.chunked_array(cells))
    return np.asarray(maybe & np.any([parts.local(o) != NO_TIME for o in ORDERS], axis=0))


@dataclass(frozen=True, eq=False)
class DateParts:
    """Per value, the three parts of its date, its time of day and its UTC offset."""

    numbers: list[Ints]
    digits: list[Ints]
    """How many digits each part has: 0 for the name of a month."""
    clock: Ints
    offset: Ints
    zoned: Bools
    valid: Bools

    @classmethod
    def of(cls, text: pa.ChunkedArray) -> "DateParts":
        found = pc.extract_regex(text, _DATE)
        if found.null_count:
            for pattern, replacement in _RESPELLINGS.items():
                text = pc.replace_substring_regex(text, pattern, replacement)
            found = pc.extract_regex(text, _DATE)

        def part(name: str, meaning: Callable[[str], float] = lambda s: int(s or 0)) -> Ints:
            encoded = pc.struct_field(found, name).fill_null("").dictionary_encode()
            encoded = encoded.combine_chunks()
            meanings = [meaning(value.lower()) for value in encoded.dictionary.to_pylist()]
            return np.array(meanings, dtype=np.int32).take(np.asarray(encoded.indices))

        hour, minute, second = part("hour"), part("minute"), part("seconds")
        half = part("half", ["", "a", "p"].index)
        zone = part("zone", lambda name: _ZONE_HOURS.get(name, 99) * 60)
        sign = part("sign", ["-", "", "+"].index) - 1
        offset = np.where(sign, sign * (part("zone_hour") * 60 + part("zone_minute")), zone)
        valid = (hour * 60 + minute <= 1440) & (minute < 60) & (second <= 60) & (abs(offset) < 1440)
        valid &= (half != 1) | (hour <= 12)
        hour = np.where(half, hour % 12 + 12 * (half - 1), hour)
        clock = ((hour * 60 + minute) * 60 + second).astype(np.int64) * SECOND
        places = ("first", "second", "third")
        return cls(
            numbers=[
                part(p, lambda s: int(s) if s.isdigit() else _MONTHS.get(s, 0)) for p in places
            ],
            digits=[part(p, lambda s: len(s) * s.isdigit()) for p in places],
            clock=clock + part("fraction", lambda digits: int(digits.ljust(6, "0"))),
            offset=offset.astype(np.int64) * MINUTE,
            zoned=(sign != 0) | (part("zone", len) > 0),
            valid=valid,
        )

    def local(self, order: str) -> Ints:
        """The clock time as written, or `NO_TIME` where the order gives no real date."""
        year, month, day = (self.numbers[place] for place in ORDERS[order])
        year_digits, month_digits, day_digits = (self.digits[place] for place in ORDERS[order])
        year = np.where(year_digits == 2, year + np.where(year < 69, 2000, 1900), year)
        months = ((year - 1970) * 12 + month - 1).astype("datetime64[M]")
        dates = months.astype("datetime64[D]") + (day - 1)
        valid = (
            self.valid & (month >= 1) & (month <= 12) & (dates.astype("datetime64[M]") == months)
        )
        valid &= np.isin(year_digits, (2, 4)) & np.isin(day_digits, (1, 2)) & (month_digits <= 2)
        return np.where(valid, dates.astype(np.int64) * DAY + self.clock, NO_TIME)
