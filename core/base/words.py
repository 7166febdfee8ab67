"""Small helpers for the sentences that logkin writes."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import zip_longest


def count(number: int, singular: str, plural: str | None = None) -> str:
    """`count(1200, "event")` is "1,200 events"."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def some_of(number: int, total: int, singular: str, plural: str | None = None) -> str:
    """ "3 of 5 events", or "5 events" for all."""
    return f"{number:,} of " * (number != total) + count(total, singular, plural)


def count_people(number: int) -> str:
    return count(number, "person", "people")


def listing(names: Sequence[object], most: int = 8) -> str:
    """ "a, b and c", or "a, b and 5 more" past `most` names."""
    parts = [str(name) for name in names[:most]]
    if len(names) > most:
        parts.append(f"{len(names) - most:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def spelled(number: int) -> str:
    words = "no one two three four five six seven eight nine ten eleven twelve"
    return words.split()[number] if number <= 12 else str(number)


def numbered_if_repeated(names: Iterable[str]) -> list[str]:
    """Distinct names: a repeat of "a" becomes "a (2)"."""
    distinct: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for name in names:
        numbered = name
        while numbered in distinct:
            repeats[name] += 1
            numbered = f"{name} ({repeats[name] + 1})"
        distinct[numbered] = None
    return list(distinct)


def shortened(name: str, most: int) -> str:
    """Keeps both ends, since long names, such as paths, often differ only at the end."""
    end = most // 3
    return name if len(name) <= most else f"{name[: most - 1 - end]}…{name[len(name) - end :]}"


def told_apart(names: Sequence[str], most: int) -> list[str]:
    """Each shortened. Those that would then look alike show where they first differ."""
    alike: defaultdict[str, set[str]] = defaultdict(set)
    for name in names:
        alike[shortened(name, most)].add(name)
    shown = {name: short for short, group in alike.items() for name in group}
    start, lead = most // 5, most // 5
    for group in ([*group] for group in alike.values() if len(group) > 1):
        cut = next(i for i, own in enumerate(zip_longest(*group)) if len({*own}) > 1) - lead
        rests = told_apart([f"{name[:start]}…{name[cut:]}" for name in group], most)
        shown |= zip(group, rests, strict=True)
    return [shown[name] for name in names]


def plain_name(group: int, noun: str = "Group") -> str:
    """The name of a group that has only its number."""
    return f"{noun} {group + 1}"


def group_title(group: int, name: str) -> str:
    """A group's name after its number, unless the number is all the name that it has."""
    if group < 0 or name in (plain_name(group), plain_name(group, "Team")):
        return name
    return f"{group + 1}. {name.removesuffix(f' ({group + 1})')}"


def percent(share: float) -> str:
    """Never rounded to none or all."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.99 < share < 1:
        return "over 99%"
    return f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def day_in_words(day: int) -> str:
    """Of a day counted from 1970, such as "12 March 2024"."""
    moment = date(1970, 1, 1) + timedelta(int(day))
    return f"{moment.day} {moment:%B %Y}"


def duration(seconds: float) -> str:
    """Roughly. Work that overlaps has no wait."""
    for size, unit, most in ((1, "s", 90), (60, "min", 90), (3_600, "h", 36)):
        if seconds < size * most:
            return f"{max(seconds, 0) / size:.0f} {unit}"
    return f"{seconds / 86_400:,.{int(seconds < 864_000)}f} days"


def printable(text: object) -> str:
    """Control characters in a log's text must not reach the terminal as commands."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], str(text))
