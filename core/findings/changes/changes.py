"""Everything that is found about changes. Each part is computed when it is first asked for."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.memo import lazy
from ...base.words import count, count_people, day_in_words, listing
from ...kinds.people.items import People
from ...pipeline.result import Result
from ..work.ledger import YEAR, Ledger
from ..work.work import Work
from .comings import comings
from .moves import Move, find_moves
from .sessions import Sessions
from .shifts import Shift, find_shifts

FEWEST_DAYS = 14
MOVE_COLUMNS = [
    "id",
    "date",
    "from",
    "to",
    "earliest",
    "latest",
    "started",
    "stopped",
    "labels",
    "sentence",
]


@dataclass(frozen=True, eq=False)
class Changes:
    work: Work

    @property
    def groups(self) -> Result:
        assert self.work.roles
        return self.work.roles

    @property
    def people(self) -> People:
        return self.work.items

    @property
    def ledger(self) -> Ledger:
        return self.work.activities

    @property
    def lack(self) -> str:
        """Why this log can show no changes, if it cannot."""
        if not self.ledger.timed:
            return "The log has no times, so it cannot show changes."
        short = f"The log covers {count(self.ledger.span, 'day')}, and it takes {FEWEST_DAYS}."
        return short * (self.ledger.span < FEWEST_DAYS)

    @lazy
    def numbers(self) -> Ints:
        """Per person who was grouped, their number in the ledger."""
        return pd.Index(self.ledger.people).get_indexer(pd.Index(self.people.ids))

    @property
    def found(self) -> tuple[list[Move], list[Shift]]:
        def find() -> tuple[list[Move], list[Shift]]:
            moves, shared = find_moves(
                Sessions(self.people, result.groups), real=real, seed=result.settings.seed
            )
            moves = [m for m in moves if not self.ledger.automatic[self.numbers[m.change.person]]]
            return sorted(moves, key=lambda move: move.change.days.at), find_shifts(
                self.ledger, self.people.habits.switches, shared, self.numbers
            )

        result = self.groups
        real = result.verdict != "none"
        key = "changes", result.groups.tobytes(), real, result.settings.seed
        return ([], []) if self.lack else self.people.memo.get(key, find)

    @lazy
    def moves(self) -> pd.DataFrame:
        """A row per move, by date. `to` is missing for a change of habits."""
        rows = [self._row(move) for move in self.found[0]]
        table = pd.DataFrame(rows, columns=MOVE_COLUMNS)
        return table.astype({"from": "Int64", "to": "Int64"})

    @lazy
    def shifts(self) -> pd.DataFrame:
        rows = [(_iso(shift.day), shift.sentence) for shift in self.found[1]]
        return pd.DataFrame(rows, columns=["date", "sentence"])

    @lazy
    def comings(self) -> pd.DataFrame:
        return comings(self.ledger)

    @property
    def joined(self) -> pd.DataFrame:
        return self._those("joined", "first")

    @property
    def left(self) -> pd.DataFrame:
        return self._those("left", "last")

    @property
    def day(self) -> int:
        """The date to compare around: the chosen one, a year ago, the last shift or the middle."""
        ledger = self.ledger
        if (at := self.work.settings.at) and self.holds(at):
            return (at - date(1970, 1, 1)).days
        if self.work.ledger.lasts and ledger.span > 2 * YEAR:
            return ledger.end - YEAR
        middle = max(int(ledger.seen["day"].median()), ledger.start + 1)
        return min(
            (shift.day for shift in self.found[1]),
            key=lambda day: abs(day - middle),
            default=middle,
        )

    def holds(self, at: date) -> bool:
        return self.ledger.start < (at - date(1970, 1, 1)).days <= self.ledger.end

    def require_known(self) -> None:
        if (at := self.work.settings.at) and not self.lack and not self.holds(at):
            span = f"{_iso(self.ledger.start)} to {_iso(self.ledger.end)}"
            raise InputError(f"The log runs from {span}, so {at} parts nothing.", setting="at")

    def group_on(self, days: Ints) -> Ints:
        """A row per person and a column per day: the group that they worked like then, or -1."""
        groups = np.repeat(self.groups.groups[:, None], len(days), axis=1)
        begun: set[int] = set()
        for move in self.found[0]:
            person = move.change.person
            if person not in begun:
                groups[person] = move.old
            begun.add(person)
            groups[person, days >= move.change.days.at] = move.to
        return groups

    @property
    def headline(self) -> str:
        if self.lack:
            return "No changes can be seen in this log"
        movers, shifts = self.moves["id"].nunique(), len(self.shifts)
        who = f"{count_people(movers) if movers else 'Nobody'} changed their work"
        times = {1: "once", 2: "twice"}.get(shifts, f"{shifts} times")
        return f"{who}, and the whole log shifted {times}" if shifts else who

    @property
    def reason(self) -> str:
        if self.lack:
            return self.lack
        sizes = [(move.to >= 0, move.change.size) for move in self.found[0]]
        clearest = [self.moves["sentence"][sizes.index(max(sizes))]] if sizes else []
        joined, left = len(self.joined), len(self.left)
        flow = (
            f"{count_people(joined) if joined else 'Nobody'} joined, and {left or 'nobody'} left."
        )
        return " ".join([*(clearest or self.shifts["sentence"][:1]), flow])

    @property
    def sentence(self) -> str:
        return f"{self.headline}. {self.reason}"

    @property
    def notes(self) -> tuple[str, ...]:
        return self.groups.notes

    def _those(self, who: str, when: str) -> pd.DataFrame:
        days = self.comings[when][self.comings[who] & (not self.lack)].sort_values()
        columns = {
            "id": self.ledger.name_of(days.index.to_series()),
            "date": self.ledger.date_of(days),
        }
        return pd.DataFrame(columns).reset_index(drop=True)

    def _row(self, move: Move) -> tuple[object, ...]:
        change, names, log = move.change, self.groups.names, self.people.log
        who, day = self.people.ids[change.person], day_in_words(change.days.at)
        old, new = (
            self.people.habits.activities.matrix[side].sum(axis=0)
            for side in (change.before, change.after)
        )
        gaps = np.sqrt(new / new.sum()) - np.sqrt(old / old.sum())
        started, stopped = (
            listing(
                [
                    f"“{log.activities[a]}”"
                    for a in np.argsort(-way)[:3]
                    if way[a] >= max(way.max() / 2, 0.05)
                ]
            )
            for way in (gaps, -gaps)
        )
        was = f"“{names[move.old]}”" if move.old >= 0 else "no group"
        sentence = f"{who} worked like {was} until about {day}, and then like “{names[move.to]}”."
        if move.to < 0:
            parts = [f"more {started}"] * bool(started) + [f"less {stopped}"] * bool(stopped)
            how = ", and ".join(parts) or "the order of their work"
            sentence = f"{who} changed habits about {day}: {how}."
        return (
            who,
            _iso(change.days.at),
            move.old + 1 if move.old >= 0 else None,
            move.to + 1 if move.to >= 0 else None,
            _iso(change.days.earliest),
            _iso(change.days.latest),
            started,
            stopped,
            self._labels(change.before, change.after),
            sentence,
        )

    def _labels(self, before: Ints, after: Ints) -> str:
        """What each label column of the log said on the two sides."""
        words, starts = [], self.people.log.bounds
        for header, values in self.people.log.labels_then.items():
            old, new = (
                next(iter(values.iloc[starts[side]].mode()), "unknown") for side in (before, after)
            )
            words.append(f"{header} stayed {old}" if old == new else f"{header}: {old} → {new}")
        return "; ".join(sorted(words, key=lambda one: "→" not in one))


def _iso(day: int) -> str:
    return str(np.datetime64(day, "D"))
