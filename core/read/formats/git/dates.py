"""Git's ways of writing a date, as ISO 8601."""

import re
from datetime import datetime, timedelta

from dateutil import parser

_USUAL = re.compile(r"(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d) ([+-](?:0\d|1[0-3]))([0-5]\d)", re.ASCII)
_ZONED = re.compile(r"(\d{1,12}|.*\d:\d\d:\d\d(?: \d{4})?) ?([+-])(\d{2,8}):?(\d\d)", re.ASCII)
_WIDEST_OFFSET = timedelta(hours=14)


def iso_time(date: str) -> tuple[str, bool]:
    """The time, or "" if it is unreadable, and whether an impossible offset gave way to UTC."""
    if usual := _USUAL.fullmatch(date):
        return "{}T{}{}:{}".format(*usual.groups()), False
    if not (found := _ZONED.fullmatch(date.replace("Z", "+0000"))):
        return "", False
    written, sign, hours, minutes = found.groups()
    offset = timedelta(hours=int(sign + hours), minutes=int(sign + minutes))
    try:
        if written.isdigit():
            local = datetime(1970, 1, 1) + timedelta(seconds=int(written)) + offset
        elif re.search(r"\d{4}", written):
            local = parser.parse(written, ignoretz=True)
        else:
            return "", False
        if abs(offset) > _WIDEST_OFFSET or int(minutes) > 59:
            # Git moved the clock by the whole offset, so taking it off gives the true instant.
            return f"{(local - offset).isoformat()}+00:00", True
    except (ValueError, OverflowError):
        return "", False
    return f"{local.isoformat()}{sign}{int(hours):02}:{minutes}", False
