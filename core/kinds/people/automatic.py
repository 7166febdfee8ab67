"""Accounts that act more like a program than like a person."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Ints
from ...base.errors import InputError
from ...base.words import count, listing
from .items import People

MIN_SIGNS = 2
MIN_EVENTS = 50
MIN_DAYS = 5
MIN_SPAN = 28
MIN_PAUSES = 20
HOUR, DAY = 3_600, 86_400


@dataclass(frozen=True, eq=False)
class _Account:
    """One person's events in order of time. Times are in seconds, and empty when unknown."""

    activity: Ints
    days: Ints
    clock: Ints
    """Local times, if the log has more than dates."""
    pauses: np.ndarray


def _round_the_clock(account: _Account) -> float:
    """The share of active days with events in at least five of the six four-hour blocks."""
    blocks = np.unique(account.clock // (4 * HOUR))
    per_day = np.unique(blocks // 6, return_counts=True)[1]
    return float(np.mean(per_day >= 5)) if len(per_day) >= MIN_DAYS else np.nan


def _days_active(account: _Account) -> float:
    span = np.ptp(account.days) + 1 if len(account.days) else 0
    return float(len(account.days) / span) if span >= MIN_SPAN else np.nan


def _instant_steps(account: _Account) -> float:
    return float(np.mean(account.pauses <= 1)) if len(account.pauses) else np.nan


def _regularity(account: _Account) -> float:
    """The share of the pauses over a minute that lie within 1% of their median."""
    pauses = account.pauses[account.pauses > 60]
    if len(pauses) < MIN_PAUSES:
        return np.nan
    return float(np.mean(np.abs(pauses / np.median(pauses) - 1) <= 0.01))


def _predictability(account: _Account) -> float:
    """The share of steps that are the commonest sequel to the two steps before them."""
    steps = np.unique(account.activity, return_inverse=True)[1].astype(np.int64)
    width = steps.max() + 1
    runs, counts = np.unique(
        (steps[:-2] * width + steps[1:-1]) * width + steps[2:], return_counts=True
    )
    starts = np.unique(runs // width, return_index=True)[1]
    # One is taken off each, since a run that is seen once predicts only itself.
    return float((np.maximum.reduceat(counts, starts) - 1).sum() / counts.sum())


def _volume(account: _Account) -> float:
    return len(account.activity) / max(len(account.days), 1)


@dataclass(frozen=True)
class _Sign:
    measure: Callable[[_Account], float]
    shows: Callable[[float, float], bool]
    """From an account's value and the median of the others."""
    wording: str


_SIGNS = (
    _Sign(
        _round_the_clock,
        lambda own, usual: own >= 0.5 and usual <= own / 2,
        "Works round the clock on {own:.0%} of its active days (usual: {usual:.0%}).",
    ),
    _Sign(
        _days_active,
        lambda own, usual: own >= 0.97 and usual <= 0.8,
        "Is active on {own:.0%} of all days, weekends included (usual: {usual:.0%}).",
    ),
    _Sign(
        _instant_steps,
        lambda own, usual: own >= 0.5 and usual <= own / 2,
        "Takes {own:.0%} of its steps within a second of the last (usual: {usual:.0%}).",
    ),
    _Sign(
        _regularity,
        lambda own, usual: own >= 0.6 and usual <= own / 3,
        "Keeps a timetable: {own:.0%} of its pauses are equally long (usual: {usual:.0%}).",
    ),
    _Sign(
        _predictability,
        lambda own, usual: own >= 0.95 and usual <= 0.75,
        "Repeats itself: {own:.0%} of its steps follow from the last two (usual: {usual:.0%}).",
    ),
    _Sign(
        _volume,
        lambda own, usual: own >= 10 * usual,
        "Logs {own:,.0f} events{per_day} (usual: {usual:,.0f}).",
    ),
)


def automatic_accounts(people: People) -> pd.DataFrame:
    """The accounts with a bot's name or `MIN_SIGNS` signs: `id`, `signs` and `reasons`.

    A sign must also be unusual in this log, so coarse or shared timestamps flag nobody.
    """
    return people.memo.get("automatic", lambda: _automatic_accounts(people))


def automatic_actors(people: People) -> Bools:
    """For everyone in the log. Those with few events can only be told by their name."""
    log = people.log
    found = pd.Index(log.actors).isin(people.skipped_bots or automatic_accounts(people)["id"])
    found[[*log.bots]] = True
    return found


def _automatic_accounts(people: People) -> pd.DataFrame:
    values = np.array([_measure(account) for account in _accounts(people)])
    per_day = "" if people.log.local is None else " per active day"
    reasons: dict[int, list[str]] = {}
    for sign, column in zip(_SIGNS, values.T, strict=True):
        measured = np.flatnonzero(~np.isnan(column))
        if len(measured) < 2:
            continue
        ranked = np.sort(column[measured])
        # Only high values show a sign, and for those this is the median of the others.
        usual = float(np.median(ranked[:-1]))
        for person in measured.tolist():
            if (
                sign.shows(column[person], usual)
                and people.facts["events"].iat[person] >= MIN_EVENTS
            ):
                reason = sign.wording.format(own=column[person], usual=usual, per_day=per_day)
                reasons.setdefault(person, []).append(reason)
    bots = {people.log.actors[actor] for actor in people.log.bots}
    named = [person for person, name in enumerate(people.ids) if name in bots]
    for person in named:
        reasons.setdefault(person, []).insert(0, "Is named like a bot.")
    found = sorted({*named, *(person for person in reasons if len(reasons[person]) >= MIN_SIGNS)})
    found.sort(key=lambda person: -len(reasons[person]))
    rows = [(people.ids[p], len(reasons[p]), " ".join(reasons[p])) for p in found]
    return pd.DataFrame(rows, index=found, columns=["id", "signs", "reasons"])


def without_bots(people: People) -> People:
    bots = automatic_accounts(people)
    if len(bots) == len(people.ids):
        raise InputError("Every account looks like a bot. Keep them in.", setting="skip_bots")
    note = f"Left out {count(len(bots), 'likely bot')}: {listing(list(bots['id']))}."
    rest = people.subset(np.setdiff1d(np.arange(len(people.ids)), bots.index))
    notes = *people.notes, note if len(bots) else "Found no bots to leave out."
    return replace(rest, notes=notes, skipped_bots=tuple(bots["id"]))


def _measure(account: _Account) -> list[float]:
    return [sign.measure(account) if len(account.activity) > 2 else np.nan for sign in _SIGNS]


def _accounts(people: People) -> Iterator[_Account]:
    log, nothing = people.log, np.zeros(0, np.int64)
    owner = people.owner[log.session]
    order = np.argsort(owner, kind="stable")
    events = np.split(order, np.searchsorted(owner[order], np.arange(len(people.ids))))[1:]
    if log.instant is None or log.local is None:
        yield from (_Account(log.activity[own], nothing, nothing, nothing) for own in events)
        return
    local = log.local.astype("datetime64[s]").astype(np.int64)
    has_clock = len(np.unique(local[:: max(len(local) // 10_000, 1)] % DAY)) > 2
    for own in events:
        own = own[np.argsort(log.instant[own], kind="stable")]
        pauses = np.diff(log.instant[own]) / np.timedelta64(1, "s")
        times = (local[own], pauses) if has_clock else (nothing, nothing)
        yield _Account(log.activity[own], np.unique(local[own] // DAY), *times)
