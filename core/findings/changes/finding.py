"""The Changes page, command and part of the report."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import cross_count
from ...base.words import day_in_words
from ...charts.grids import table_grid
from ...charts.style import ACCENT, group_colour
from ...model.finding import Block, Card, Finding, Heading, Listing, Section
from . import since, timeline
from .changes import Changes

MOVES, SHIFTS, SINCE = "Moves", "Shifts of the log", "Before and after"
MOST_CARDS, MOST_ROWS = 8, 25
CAUTION = (
    "A move is a lead, not a fact about someone's job. A new project, a shared account or covering "
    "for a colleague looks the same."
)


def finding(changes: Changes) -> Finding:
    sections: dict[str, Section] = {
        MOVES: partial(moves, changes),
        "Timeline": lambda: [timeline.sizes(changes), timeline.timeline(changes)],
        SHIFTS: partial(shifts, changes),
        "Joined and left": partial(_comings, changes),
        SINCE: partial(before_and_after, changes),
    }
    shown = {} if changes.lack else sections
    data = partial(_data, changes)
    return Finding(changes.headline, changes.reason, shown, changes.notes, data, charts=False)


def moves(changes: Changes) -> list[Block]:
    if (table := changes.moves).empty:
        return ["Nobody's work changed for good in a way that their colleagues' did not."]
    found = changes.found[0]
    clearest = sorted(range(len(found)), key=lambda n: (found[n].to < 0, -found[n].change.size))
    cards = [_card(table.iloc[n], group_colour(found[n].to)) for n in clearest[:MOST_CARDS]]
    rows = [tuple(cards[start : start + 2]) for start in range(0, len(cards), 2)]
    listed = Listing(
        table.drop(columns="sentence"), "", "moves.csv", MOST_ROWS * (len(table) > MOST_CARDS)
    )
    return [timeline.timeline(changes, movers=True), *rows, listed, CAUTION]


def _card(move: "pd.Series[Any]", colour: str) -> Card:
    moved = pd.notna(move["to"])
    points = [
        f"More: {move['started']}." * bool(move["started"] and moved),
        f"Less: {move['stopped']}." * bool(move["stopped"] and moved),
        f"The change came between {move['earliest']} and {move['latest']}.",
        f"In the log, {move['labels']}." * bool(move["labels"]),
    ]
    return Card(move["id"], move["sentence"], colour, tuple(filter(None, points)))


def shifts(changes: Changes) -> list[Block]:
    if not (found := changes.found[1]):
        return ["There is no date on which the work of many people changed at once."]
    about = "These changed many people's work at once, and so count as nobody's move."
    return [about, *(Card(day_in_words(shift.day), shift.sentence, ACCENT) for shift in found)]


def _comings(changes: Changes) -> list[Block]:
    group_of, work = changes.work.group_of, changes.work
    tables = [
        Listing(
            table.assign(group=table["id"].map(group_of))[::-1],
            title,
            f"{title.lower()}.csv",
            MOST_ROWS,
        )
        for title, table in (("Joined", changes.joined), ("Left", changes.left))
    ]
    taken = work.dependence.dropna(subset="took over")[["name", "done most by", "took over"]]
    rule = (
        "To have joined or left, someone must be absent from that end of the log for over four "
        "weeks, and far longer than their own pauses."
    )
    return [
        rule,
        *tables,
        Listing(taken, "Work that changed hands", "changed-hands.csv", MOST_ROWS),
    ]


def before_and_after(changes: Changes) -> list[Block]:
    day, ledger = changes.day, changes.work.ledger
    # A year is compared with the year before it, and not with all of history.
    recent = ledger.between(day - max(ledger.end - day, 365), np.inf)
    tables = {
        ledger.noun[1].capitalize(): since.differences(recent.rows, ledger.names, day),
        "Dependence": since.dependence_changes(recent, day),
        "Hand-overs between groups": _handovers(changes, day),
    }
    same = [title.lower() for title, table in tables.items() if table is not None and table.empty]
    line = "Only what differs by more than chance is listed."
    line += f" Nothing does in {' or '.join(same)}." * bool(same)
    return [
        Heading(f"Before and after {day_in_words(day)}", line),
        *(
            Listing(table, title, f"since-{title.split()[0].lower()}.csv", MOST_ROWS)
            for title, table in tables.items()
            if table is not None
        ),
        _flows(changes, day),
    ]


def _handovers(changes: Changes, day: int) -> pd.DataFrame | None:
    if (passes := changes.work.passes) is None or not len(passes.day):
        return None
    node, names = changes.work.nodes
    route = node[passes.giver] * len(names) + node[passes.taker]
    rows = pd.DataFrame({"work": route, "day": passes.day, "count": 1})
    return since.differences(rows, [f"{a} → {b}" for a in names for b in names], day)


def _flows(changes: Changes, day: int) -> Block:
    """From the group on the eve of the date to the one in which each ended."""
    result, there = changes.groups, changes.comings.reindex(changes.numbers)
    groups = changes.group_on(np.array([day - 1, changes.ledger.end])) % (result.k + 1)
    groups[(there["first"] >= day).to_numpy(), 0] = groups[(there["last"] < day).to_numpy(), 1] = (
        result.k + 1
    )
    names = [*result.names, "Not there"]
    counts = cross_count(groups[:, 0], groups[:, 1], (len(names), len(names)))
    used = np.flatnonzero(counts.any(axis=0) | counts.any(axis=1))
    table = pd.DataFrame(
        pd.DataFrame(counts, pd.Index(names, name="before"), names).iloc[used, used]
    )
    hint = "How many worked like each row's group before, and like each column's in the end."
    return table_grid(table, table.map(lambda n: str(n or "")), "Flows between groups", hint)


def _data(changes: Changes) -> dict[str, Any]:
    found = {name: getattr(changes, name) for name in ("moves", "shifts", "joined", "left")}
    if not changes.lack:
        tables = (block for block in before_and_after(changes) if isinstance(block, Listing))
        found["since"] = {"date": str(np.datetime64(changes.day, "D"))} | {
            table.title.split()[0].lower().replace("-", ""): table.rows for table in tables
        }
    return {"sentence": changes.sentence, **found}
