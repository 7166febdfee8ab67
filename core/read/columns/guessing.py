"""Which column says who, what and when."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.words import listing
from ...model.settings import NO_COLUMN, Settings
from ..tables.coded import tidy
from ..tables.table import UNKNOWN_OWNER, Table, as_text, find_name
from . import vocabulary
from .lifecycle import holds_lifecycle
from .time_columns import best_time_columns, date_and_clock, holds_times, is_end_of
from .vocabulary import ACTIVITY, ACTOR, AREA, CASE, LABEL, LIFECYCLE, MESSAGE, SESSION, words

OPTIONAL_ROLES = ("time", "session", "case", "end", "area")
_SAMPLE_COLUMNS = 100
_SAMPLE_ROWS = 5000
_FLAGS = ("", "yes", "no", "y", "n", "true", "false")

Sample = Mapping[str, "pd.Series[str]"]


@dataclass(frozen=True, kw_only=True)
class Columns:
    """Headers by role. `None` and `()` mean that there is none, or that the choice is unsure."""

    actor: str | None
    activity: tuple[str, ...]
    time: str | None
    session: str | None
    label: tuple[str, ...]
    lifecycle: str | None = None
    case: str | None = None
    end: str | None = None
    area: str | None = None
    clock: str | None = None
    """The time of day, when `time` holds only the date."""
    rival_times: tuple[str, ...] = ()
    """Columns that fit equally well, when `time` is `None` for that reason."""

    @property
    def ordered(self) -> bool:
        """Whether something says when, or in which session."""
        return bool(self.time or self.rival_times or self.session)

    @property
    def make_a_log(self) -> bool:
        return bool(self.actor and self.activity and self.ordered)


def guess_columns(table: Table, settings: Settings) -> Columns:
    """The columns named in `settings`, and a guess from names and contents for the rest."""
    s = settings
    key = (
        "events",
        s.actor,
        s.activity,
        s.time,
        s.session,
        s.label,
        s.idle_gap,
        s.case,
        s.end,
        s.area,
    )
    return table.memo.get(key, lambda: _guess_columns(table, settings))


def _guess_columns(table: Table, settings: Settings) -> Columns:
    actor = find_column(table, settings.actor, "actor")
    activity = find_columns(table, settings.activity, "activity")
    time = find_column(table, settings.time, "time")
    session = find_column(table, settings.session, "session")
    label = find_columns(table, settings.label, "label")

    taken = {actor, *activity, time, session, *label}
    sample = sample_cells(table, taken)

    def free() -> Sample:
        return {h: cells for h, cells in sample.items() if h not in taken and (cells != "").any()}

    rivals = best_time_columns(free()) if settings.time is None else []
    if len(rivals) == 1:
        time = rivals.pop()
    time, clock = date_and_clock(time, sample)
    taken |= {time, clock, *(header for header, cells in free().items() if holds_times(cells))}
    lifecycle = _guess_lifecycle(free())
    taken.add(lifecycle)
    if settings.actor is None:
        actor = _guess_actor(free())
        taken.add(actor)
    people = sample[actor] if actor else None
    if settings.session is None and settings.idle_gap is None:
        session = _guess_session(free(), people)
        taken.add(session)
    if settings.label is None and people is not None:
        label = tuple(h for h, c in free().items() if LABEL.fit(h) and _describes(c, people))
        taken.update(label)
    if settings.activity is None:
        activity = _guess_activity(free(), by_elimination=actor is not None)
    cases = [h for h in sample if CASE.fit(h) and h not in (actor, *activity, time)]
    # A column such as "order" may only number the rows.
    cases = [
        h for h in cases if CASE.fit(h) >= 50 or (h not in taken and not table.cells[h].is_unique)
    ]
    ends = [h for h in sample if h != time and is_end_of(time, h, sample[h]) and not clock]
    areas = [h for h in free() if AREA.fit(h) and h not in activity]

    def chosen(role: str, guess: str | None) -> str | None:
        named = getattr(settings, role)
        return guess if named is None else find_column(table, named, role)

    return Columns(
        actor=actor,
        activity=activity,
        time=time,
        session=session,
        label=label,
        lifecycle=lifecycle,
        case=chosen("case", max(cases, key=CASE.fit, default=None)),
        end=chosen("end", ends[0] if len(ends) == 1 else None),
        area=chosen("area", max(areas, key=AREA.fit, default=None)),
        clock=clock,
        rival_times=tuple(rivals),
    )


def guess_notes(*roles: tuple[str, Sequence[str | None], object]) -> list[str]:
    """Each role is its name in a sentence, its headers, and the setting that could name them."""
    guesses = [
        f"{listing([repr(header) for header in headers])} for {role}"
        for role, headers, given in roles
        if given is None and any(headers)
    ]
    return [f"Guessed the columns: {', '.join(guesses)}."] if guesses else []


def list_columns(table: Table) -> str:
    return listing([repr(h) for h in table.cells.columns if h != UNKNOWN_OWNER], most=40)


def actor_fit(header: str, cells: "pd.Series[str]") -> int:
    """Like `ACTOR.fit`, but 0 for a browser, a bystander, or a yes or no such as "Employee?"."""
    fit, parts = ACTOR.fit(header), words(header)
    if "".join(parts) in vocabulary.NOT_PEOPLE or not vocabulary.BYSTANDERS.isdisjoint(parts):
        return 0
    if not fit or cells.str.lower().isin(_FLAGS).all():
        return 0
    # Beside an actor, an audit log's "user" is the one who was acted on.
    return fit + ("actor" in parts)


def find_column(table: Table, wanted: str | None, setting: str) -> str | None:
    if wanted is None or wanted == NO_COLUMN:
        return None
    if (header := find_name(wanted, table.cells.columns)) is None:
        raise InputError(
            f"There is no column {wanted!r} in {table.name}. Choose from {list_columns(table)}.",
            setting=setting,
        )
    return header


def find_columns(table: Table, wanted: tuple[str, ...] | None, setting: str) -> tuple[str, ...]:
    found = (find_column(table, name, setting) for name in wanted or ())
    return tuple(dict.fromkeys(filter(None, found)))


def sample_cells(table: Table, named: Collection[str | None] = ()) -> Sample:
    """Far to the right, numbered headers are a matrix's, and are passed over unless `named`."""
    headers = [
        header
        for place, header in enumerate(table.cells.columns)
        if place < _SAMPLE_COLUMNS or header in named or not any(map(str.isdigit, header))
    ]
    rows = np.arange(min(len(table.cells), _SAMPLE_ROWS))
    if len(table.cells) > _SAMPLE_ROWS:
        # Even steps could keep time with the log, and see only its start rows.
        rows = np.sort(
            np.random.default_rng(0).choice(len(table.cells), _SAMPLE_ROWS, replace=False)
        )
    return {h: pd.Series(tidy(_take(table.cells[h], rows))) for h in headers}


def _take(cells: "pd.Series[Any]", rows: Ints) -> "pd.Series[str]":
    """Chunk by chunk, because Arrow would first copy the whole column. `rows` is sorted."""
    if cells.dtype != "str":
        return pd.Series(as_text(cells.iloc[rows]), dtype="str")
    text = as_text(cells)
    ends = np.cumsum([len(chunk) for chunk in text.chunks])
    shares = np.split(rows, np.searchsorted(rows, ends[:-1]))
    taken = [
        chunk.take(share - end + len(chunk))
        for chunk, share, end in zip(text.chunks, shares, ends, strict=True)
    ]
    return pd.Series(pa.concat_arrays(taken), dtype="str")


def _best(fits: Mapping[str, float], sample: Sample) -> str | None:
    """The column that fits best. A tie is unsure, unless the columns say the same thing."""
    top = max(fits.values(), default=0)
    tied = [header for header, fit in fits.items() if fit == top > 0]
    splits = {pd.factorize(sample[header])[0].tobytes() for header in tied}
    return tied[0] if len(splits) == 1 else None


def _repeats(cells: "pd.Series[str]") -> bool:
    """False for a row number or free text. A few rows are too few to tell."""
    filled = cells[cells != ""]
    return len(filled) < 50 or filled.nunique() < 0.95 * len(filled)


def _is_id(header: str) -> bool:
    return not vocabulary.IDS.isdisjoint(words(header)[-1:])


def _of_case(header: str) -> bool:
    return header.casefold().startswith("case:")


def _guess_actor(free: Sample) -> str | None:
    fits = {
        header: fit
        for header, cells in free.items()
        if (fit := actor_fit(header, cells)) and (fit >= 50 or _repeats(cells))
    }
    return vocabulary.GROUP if not fits and vocabulary.GROUP in free else _best(fits, free)


def _guess_activity(free: Sample, *, by_elimination: bool) -> tuple[str, ...]:
    if free.keys() >= set(vocabulary.GRANULARITIES):
        return vocabulary.GRANULARITIES[-1:]
    free = {h: cells for h, cells in free.items() if not _of_case(h) and not LABEL.fit(h)}
    fits = {
        header: fit - 15 * _is_id(header) - 25 * (cells.nunique() == 1)
        for header, cells in free.items()
        if (fit := ACTIVITY.fit(header)) and ((fit >= 50 and not _is_id(header)) or _repeats(cells))
    }
    if fits or not by_elimination:
        best = _best({header: max(fit, 1) for header, fit in fits.items()}, free)
        return (best,) if best else ()
    left = [
        header
        for header, cells in free.items()
        if not (vocabulary.is_known(header) or _is_id(header))
        and 1 < cells.nunique() <= len(cells) / 2
        and cells.str.contains(r"[^\d\s.,:-]").mean() > 0.9
    ]
    # An audit log's "summary" is a fixed phrase, unlike the summary of a task.
    phrases = [h for h in left if MESSAGE.fit(h) and free[h].nunique() <= len(free[h]) / 20]
    return next((tuple(found) for found in (phrases, left) if len(found) == 1), ())


def _guess_lifecycle(free: Sample) -> str | None:
    fits = {
        header: LIFECYCLE.fit(header) or holds_lifecycle(cells)
        for header, cells in free.items()
        if not _of_case(header) and ACTIVITY.fit(header) < 50
    }
    return _best(fits, free)


def _guess_session(free: Sample, people: "pd.Series[str] | None") -> str | None:
    fits = {
        header: fit
        for header, cells in free.items()
        if (fit := SESSION.fit(header))
        and "case" not in words(header)
        and (fit > 40 or (people is not None and _subdivides(cells, people)))
    }
    return _best(fits, free)


def _pairs(cells: "pd.Series[str]", people: "pd.Series[str]") -> "pd.Series[int]":
    """How often each person has each value."""
    both = pd.DataFrame({"person": people, "value": cells})
    return both[(people != "") & (cells != "")].value_counts()


def _subdivides(cells: "pd.Series[str]", people: "pd.Series[str]") -> bool:
    """Whether each value belongs to one person, and people have several."""
    pairs = _pairs(cells, people).index
    return len(pairs.unique("value")) == len(pairs) > len(pairs.unique("person"))


def _describes(cells: "pd.Series[str]", people: "pd.Series[str]") -> bool:
    """Whether there are far fewer values than people, and people mostly keep to one."""
    pairs = _pairs(cells.str.lower(), people)
    values, persons = len(pairs.index.unique("value")), len(pairs.index.unique("person"))
    few = 2 <= values <= min(persons / 2, 5 + persons / 4)
    return few and bool(pairs.groupby(level="person").max().sum() >= 0.7 * pairs.sum())
