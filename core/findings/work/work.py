"""Everything that is found about the work. Each part is computed when it is first asked for."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Ints
from ...base.errors import InputError
from ...base.memo import lazy
from ...base.words import count, listing, percent
from ...charts.style import GREY, group_colour
from ...kinds.people.automatic import automatic_actors
from ...kinds.people.distances.together import lack
from ...kinds.people.items import People
from ...kinds.people.kind import PEOPLE
from ...methods.areas import TOP
from ...model.settings import Settings
from ...pipeline.dataset import MIN_ITEMS, Dataset
from ...pipeline.result import Result
from ...read.tables.coded import tidy
from . import cover, crowd, dependence
from .handovers import Handovers, handovers
from .ledger import Ledger
from .two_jobs import Mixes, mixes

AUTOMATIC, OUTLIERS, LIGHT = "Automatic accounts", "Outliers", "People with few events"
HANDOVER_COLUMNS = ["from", "to", "count", "median_wait", "passed back"]


@dataclass(frozen=True, eq=False)
class Work:
    items: People
    settings: Settings
    """As shown, so with pseudonyms if they are on."""
    groups: Result | None
    """`None` where there are too few people to group, or nothing that is shown needs groups."""

    @classmethod
    def of(cls, result: Result) -> Self:
        return cls(PEOPLE.own(result.items), result.settings, result)

    @classmethod
    def within(
        cls, dataset: Dataset, settings: Settings, *, check: bool = True, grouped: bool = True
    ) -> Self:
        people = PEOPLE.items(dataset, settings)
        if len(people.ids) < MIN_ITEMS or not grouped:
            return cls(people, dataset.shown(settings), None)
        return cls.of(dataset.result(settings, check=check))

    @property
    def ledger(self) -> Ledger:
        """Of the areas, if the log has any."""
        log, folder = self.items.log, self.folder
        if log.area is None or not log.files.paths:
            return self.activities
        return self.items.memo.get(("areas", folder), lambda: self.activities.of_areas(log, folder))

    @lazy
    def folder(self) -> str | None:
        """The one that is open, if it has any files."""
        log, wanted = self.items.log, (self.settings.folder or "").rstrip("/") + "/"
        paths = [] if log.area is None else log.files.paths
        return (
            wanted
            if any((TOP + path if wanted == TOP else path).startswith(wanted) for path in paths)
            else None
        )

    @property
    def activities(self) -> Ledger:
        people = self.items
        return people.memo.get("ledger", lambda: Ledger.of(people.log, automatic_actors(people)))

    @property
    def dependence(self) -> pd.DataFrame:
        """A row per activity: its state, who does most of it, and the best cover."""
        key = "dependence", self.ledger
        return self.items.memo.get(key, lambda: dependence.dependence(self.ledger))

    @lazy
    def people(self) -> pd.DataFrame:
        """A row per activity and person, best first: `name`, `id`, `share`, `count` and `last`."""
        ledger, shares = self.ledger, self.ledger.shares
        columns = {
            "name": np.array(ledger.names, object)[shares["work"]],
            "id": ledger.name_of(shares["person"]),
            "share": shares["share"],
            "count": shares["count"],
            "last": ledger.date_of(shares["last"]),
            "automatic": ledger.automatic[shares["person"]],
        }
        return pd.DataFrame(columns)

    @property
    def crowd(self) -> pd.DataFrame:
        return self.items.memo.get("crowd", lambda: crowd.crowd(self.activities, self.items.log))

    @lazy
    def bus_factor(self) -> list[str] | None:
        """For a history, the fewest people whose loss leaves most of the work with nobody."""
        ledger = self.ledger
        return [ledger.people[one] for one in cover.key_people(ledger)] if ledger.lasts else None

    @property
    def headline(self) -> str:
        states, (one, many) = self.dependence["state"], self.ledger.noun
        number, orphans = (
            int((states == s).sum()) for s in (dependence.AT_RISK, dependence.ORPHANED)
        )
        rests = (
            f"{count(number, one, many)} {'rest' + 's' * (number == 1)}"
            if number
            else f"No {one} rests"
        )
        if orphans:
            return f"{rests} on one person, and {orphans:,} on people who have left"
        if number or (states == dependence.SHARED).any():
            return f"{rests} on one person"
        return "There is too little recent work to tell what rests on one person"

    @property
    def reason(self) -> str:
        bus = "" if self.bus_factor is None else f"The bus factor is {len(self.bus_factor)}. "
        return f"This is inside {self.folder} only. " * bool(self.folder) + bus + self._worst

    @property
    def _worst(self) -> str:
        ledger, table = self.ledger, self.dependence
        if first := dependence.sentences(ledger, table, 1):
            return first[0]
        shared = table[table["state"] == dependence.SHARED].sort_values("their share")
        if shared.empty:
            return f"It takes {count(dependence.FEWEST_EVENTS, ledger.unit)} {ledger.lately}."
        closest = shared.iloc[-1]
        return (
            f"The closest is “{closest['name']}”: {closest['done most by']} did "
            f"{percent(closest['their share'])} of it {ledger.lately}."
        )

    @property
    def sentence(self) -> str:
        return f"{self.headline}. {self.reason}"

    @lazy
    def absent(self) -> list[str]:
        """Those of the setting `without` who are in the log, by their names after any merges."""
        merges = self.settings.merge_people
        renamed = {other: kept for kept, *others in merges for other in others}
        names = (renamed.get(name, name) for name in tidy(self.settings.without))
        return [name for name in dict.fromkeys(names) if name in self.ledger.people]

    def require_known(self) -> None:
        if self.settings.folder and not self.folder:
            raise InputError(f"No file is in {self.settings.folder!r}.", setting="folder")
        known = {
            *self.ledger.people,
            *(name for names in self.settings.merge_people for name in names),
        }
        if unknown := [repr(name) for name in tidy(self.settings.without) if name not in known]:
            raise InputError(f"The log has nobody called {listing(unknown)}.", setting="without")

    @lazy
    def away(self) -> pd.DataFrame:
        """The work of which those in the setting `without` do a fair part, with its best cover."""
        table = self.dependence
        numbers = np.flatnonzero(pd.Index(self.ledger.people).isin(self.absent))
        return cover.without(
            self.ledger, numbers, table.index[table["state"] != dependence.STOPPED]
        )

    @property
    def backtest(self) -> cover.Backtest | None:
        return self.items.memo.get(("backtest", self.ledger), lambda: cover.backtest(self.ledger))

    @lazy
    def roles(self) -> Result | None:
        """The groups of those who work alike."""
        found = self.groups
        return found.regrouped("ways") if found and found.distance.group == "team" else found

    @lazy
    def teams(self) -> Result | None:
        """The groups of those who work together, if the log can tell."""
        if self.groups is None or lack(self.items):
            return None
        return self.groups if self.roles is not self.groups else self.groups.regrouped("together")

    @lazy
    def mixes(self) -> Mixes | None:
        bots = {self.ledger.people[one] for one in np.flatnonzero(self.ledger.automatic)}
        return mixes(self.roles, self.items, bots) if self.roles else None

    @property
    def two_jobs(self) -> pd.DataFrame:
        """Where the groups are not real, nobody spans two."""
        if self.mixes and self.roles and self.roles.verdict != "none":
            return self.mixes.spanning
        return pd.DataFrame(columns=["id", "works like", "when", "sessions"])

    @property
    def passes(self) -> Handovers | None:
        log = self.items.log
        if log.case is None:
            return None
        skipped: Bools = self.ledger.automatic & self.settings.skip_bots
        return self.items.memo.get("handovers", lambda: handovers(log, skipped))

    @property
    def handovers(self) -> pd.DataFrame:
        """Between people: `from`, `to`, `count`, `median_wait` in seconds, and `passed back`."""
        if (passes := self.passes) is None:
            return pd.DataFrame(columns=HANDOVER_COLUMNS)
        names = pd.Index(self.items.log.actors)
        return self.items.memo.get("network", lambda: passes.between(np.arange(len(names)), names))

    @lazy
    def nodes(self) -> tuple[Ints, dict[str, str]]:
        """Per person in the log, a number for their group; and the colour of each, by name."""
        roles, ledger = self.roles, self.ledger
        names = [*(roles.names[:-1] if roles else ledger.people)]
        node = np.full(len(ledger.people), len(names) + 1) if roles else np.arange(len(names))
        if roles:
            members = pd.Index(ledger.people).get_indexer(pd.Index(roles.items.ids))
            node[members] = np.where(roles.groups < 0, len(names), roles.groups)
        node[ledger.automatic] = len(names) + 2
        colours = {name: group_colour(group) for group, name in enumerate(names)}
        rest = [name + " " * (name in colours) for name in (OUTLIERS, LIGHT, AUTOMATIC)]
        return node, colours | dict.fromkeys(rest, GREY)

    @property
    def group_of(self) -> dict[str, str]:
        node, colours = self.nodes
        return dict(zip(self.ledger.people, np.array([*colours], object)[node], strict=True))

    @property
    def notes(self) -> tuple[str, ...]:
        notes = [*(self.groups.notes if self.groups else self.items.log.notes)]
        if self.groups and len(self.items.ids) < len(self.ledger.people):
            notes.append("Dependence and hand-overs count everyone, however few their events.")
        if len(bots := np.flatnonzero(self.ledger.automatic)):
            names = listing([self.ledger.people[bot] for bot in bots])
            notes.append(f"Taken for automatic, and so nobody's cover: {names}.")
        return tuple(notes)
