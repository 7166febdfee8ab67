"""Git's ways of writing a date, as ISO 8601."""

import re
from datetime import datetime, timedelta

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DAY, _MONTH, _YEAR = r"(?P<day>\d\d?)", f"(?P<month>{'|'.join(_MONTHS)})", r"(?P<year>\d{4})"
_CLOCK = r"(?P<clock>\d\d:\d\d:\d\d)"
_OFFSET = r" ?(?P<sign>[+-])(?P<hours>\d{2,8}):?(?P<minutes>\d\d)"
_USUAL = re.compile(r"(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d) ([+-](?:0\d|1[0-3]))([0-5]\d)", re.ASCII)
_FORMS = [
    re.compile(form + _OFFSET, re.ASCII)
    for form in (
        rf"{_YEAR}-(?P<month>\d\d)-{_DAY}[ T]{_CLOCK}",
        rf"\w{{3}} {_MONTH} {_DAY} {_CLOCK} {_YEAR}",
        rf"\w{{3}}, {_DAY} {_MONTH} {_YEAR} {_CLOCK}",
        r"(?P<seconds>\d{1,12}) ",
    )
]
_WIDEST_OFFSET = timedelta(hours=14)


def iso_time(date: str) -> tuple[str, bool]:
    """The time, or "" if it is unreadable, and whether an impossible offset gave way to UTC."""
    if usual := _USUAL.fullmatch(date):
        return "{}T{}{}:{}".format(*usual.groups()), False
    date = date.replace("Z", "+0000")
    found = next(filter(None, (form.fullmatch(date) for form in _FORMS)), None)
    if found is None:
        return "", False
    sign, hours, minutes = found.group("sign", "hours", "minutes")
    offset = timedelta(hours=int(sign + hours), minutes=int(sign + minutes))
    try:
        local = _local_time(found.groupdict(), offset)
        if abs(offset) > _WIDEST_OFFSET or int(minutes) > 59:
            # Git moved the clock by the whole offset, so taking it off gives the true instant.
            return f"{(local - offset).isoformat()}+00:00", True
    except (ValueError, OverflowError):
        return "", False
    return f"{local.isoformat()}{sign}{int(hours):02}:{minutes}", False


def _local_time(parts: dict[str, str], offset: timedelta) -> datetime:
    if "seconds" in parts:
        return datetime(1970, 1, 1) + timedelta(seconds=int(parts["seconds"])) + offset
    month = int(parts["month"]) if parts["month"].isdigit() else _MONTHS.index(parts["month"]) + 1
    hour, minute, second = map(int, parts["clock"].split(":"))
    return datetime(int(parts["year"]), month, int(parts["day"]), hour, minute, second)
