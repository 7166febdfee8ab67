"""The Work page, command and part of the report."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import cross_count
from ...base.words import count, count_people, duration, listing, percent
from ...charts.grids import table_grid
from ...charts.style import MARK
from ...kinds.people.distances.together import lack
from ...methods.evidence.verdict import CONVENIENCE
from ...model.finding import Block, Card, Finding, Heading, Listing, Section
from ...pipeline.result import Result
from . import code_map, cover, crowd, dependence, network
from .matrix import who_does_what
from .work import Work

MOST_SENTENCES, MOST_ROWS = 5, 25
CAUTION = (
    "The log shows who has done the work, and not who could. It says nothing of anyone's skill, "
    "speed or worth."
)
MATRIX, DEPENDENCE, AWAY = "Who does what", "Dependence", "If they were away"
HANDOVERS, TEAMS = "Hand-overs", "Teams"


def finding(work: Work) -> Finding:
    ledger, of_areas = work.ledger, work.ledger is not work.activities
    wanted: dict[str, Section | None] = {
        code_map.TITLE: (lambda: [code_map.code_map(ledger, work.dependence)])
        if of_areas
        else None,
        MATRIX: (lambda: matrix(work)) if work.groups else None,
        DEPENDENCE: partial(depending, work),
        AWAY: partial(away, work),
        "Who is there": (lambda: crowd.section(ledger, work.crowd)) if ledger.lasts else None,
        "Two jobs": None if ledger.lasts else partial(two_jobs, work),
        HANDOVERS: None if ledger.lasts else lambda: [*between_groups(work), *between_people(work)],
        TEAMS: partial(teams, work) if work.groups or not ledger.lasts else None,
    }
    sections = {title: section for title, section in wanted.items() if section}
    return Finding(
        work.headline, work.reason, sections, work.notes, partial(_data, work), charts=False
    )


def matrix(work: Work, opened: int | None = None) -> list[Block]:
    assert work.roles
    return [who_does_what(work.ledger, work.roles, opened)]


def depending(work: Work) -> list[Block]:
    ledger, table = work.ledger, work.dependence
    points = dependence.sentences(ledger, table, MOST_SENTENCES + 1)[1:]
    calm = table[table["state"] != dependence.AT_RISK].dropna(subset="took over").head(3)
    points += [
        f"{r['done most by']} took over “{r['name']}” {r['took over']}." for _, r in calm.iterrows()
    ]
    if left := [f"“{name}”" for name in table["name"][table["state"] == dependence.ORPHANED]]:
        points.append(
            f"Those who did most of {listing(left, 6)} have left: none was active {ledger.lately}."
        )
    if (bus := work.bus_factor) is not None:
        lost = f"without {listing(bus, 6)}" if bus else "already"
        points.append(
            f"The bus factor is {len(bus)}: {lost}, over half of the work is in areas that nobody "
            "active knows. To know an area is to have a quarter of its first person's share."
        )
    rule = (
        f"Work rests on one person when they did 80% of it {ledger.lately}. Cover is ranked by "
        "what each has done, with recent work counting for more."
    )
    shown = table.dropna(axis="columns", how="all").rename(columns={"name": ledger.noun[0]})
    blocks: list[Block] = [Card("Also worth a look", "", MARK, tuple(points))] if points else []
    return [*blocks, rule, Listing(shown, "", "dependence.csv", MOST_ROWS), CAUTION]


def away(work: Work) -> list[Block]:
    ledger, test, names = work.ledger, work.backtest, work.absent
    tested = test.sentence(ledger.noun[1]) if test else "The log is too short to test the ranking."
    if not names:
        return [tested]
    table = work.away
    bare = [f"“{name}”" for name in table["name"][table["best cover"] == cover.NOBODY]]
    title = f"Without {listing(names, 3)}, all work would still have someone"
    if bare:
        title = f"Without {listing(names, 3)}, {count(len(bare), *ledger.noun)} would have nobody"
    line = f"They do a fifth or more of {count(len(table), *ledger.noun)}."
    line = line if len(table) else f"They do under a fifth of every {ledger.noun[0]}."
    line += f" Nobody else has lately done {listing(bare, 5)}." * bool(bare)
    shown = table.rename(columns={"name": ledger.noun[0]})
    return [Heading(title, line), Listing(shown, "", "away.csv", MOST_ROWS), tested]


def two_jobs(work: Work) -> list[Block]:
    if work.mixes is None or work.roles is None:
        return ["Two jobs takes two groups that differ in what they do."]
    if work.roles.verdict == "none":
        return ["These groups are not real, so nobody can be said to span two of them."]
    number, everyone = len(work.two_jobs), work.mixes.table
    who = count_people(number) if number else "Nobody"
    heading = Heading(
        f"{who} {'have' if number > 1 else 'has'} two jobs",
        "The smaller job must be a quarter of their work, and hold when sessions are resampled.",
    )
    everyone = everyone.set_axis(["id", *(f"like {name}" for name in everyone.columns[1:])], axis=1)
    return [
        heading,
        Listing(work.two_jobs, "", "two-jobs.csv", MOST_ROWS),
        Listing(everyone, "Everyone as a mix of the groups", "mixes.csv", 0),
    ]


def between_groups(work: Work) -> list[Block]:
    if (passes := work.passes) is None:
        return ["Hand-overs take a column of cases, such as tickets. Choose one on the Data page."]
    if not (total := len(passes.giver)):
        return ["No case passes from one person to another."]
    node, colours = work.nodes
    names = pd.Index([*colours])
    edges = passes.between(node, names)
    across = edges[edges["from"] != edges["to"]]
    share = percent(across["count"].sum() / total)
    title = f"{count(total, 'hand-over')}, {share} of them between groups"
    back = f"Of all hand-overs, {percent(passes.returned.mean())} are passed straight back."
    if across.empty:
        return [Heading(title, back)]
    ends = np.r_[node[passes.giver], node[passes.taker]]
    stage = pd.Series(np.r_[passes.turn, passes.turn + 1]).groupby(ends).mean().sort_values()
    chart = network.flow_chart(edges, {name: colours[name] for name in names[stage.index]})
    unreal = ["These groups are only a convenience."] * bool(
        work.roles and work.roles.verdict == "none"
    )
    return [Heading(title, " ".join([*_busiest(across), back, *unreal])), chart]


def _busiest(edges: pd.DataFrame) -> list[str]:
    def route(edge: "pd.Series[Any]") -> str:
        wait = edge["median_wait"]
        waits = f", with a median wait of {duration(wait)}" if pd.notna(wait) else ""
        return f"from the group “{edge['from']}” to “{edge['to']}”: {edge['count']:,}{waits}."

    common = edges[edges["count"] >= max(0.02 * edges["count"].sum(), 5)]
    slowest = common.dropna().nlargest(1, "median_wait")
    sentences = [f"The most go {route(edges.iloc[0])}"]
    if len(slowest) and slowest.index[0] != edges.index[0]:
        sentences.append(f"The slowest common route is {route(slowest.iloc[0])}")
    return sentences


def between_people(work: Work, person: str | None = None) -> list[Block]:
    """With `person`, only theirs."""
    edges = work.handovers
    edges = edges[(edges["from"] == person) | (edges["to"] == person)] if person else edges
    if edges.empty:
        return []
    shown = edges.assign(median_wait=edges["median_wait"].map(duration, "ignore"))
    table = Listing(shown.rename(columns={"median_wait": "median wait"}), "", "", MOST_ROWS)
    order = [work.ledger.people[one] for one in np.argsort(work.nodes[0], kind="stable")]
    return [table] if person else [network.people_grid(edges, order), table]


def teams(work: Work) -> list[Block]:
    found, roles = work.teams, work.roles
    if found is None or roles is None:
        return [lack(work.items) or "There are too few people to find teams."]
    blocks: list[Block] = [
        Heading(found.words.headline, found.words.reason.replace(CONVENIENCE, "").strip())
    ]
    if found.verdict == "none":
        return blocks
    if scores := [f"“{label}” at {found.ami(label):z.2f}" for label in found.labels]:
        blocks.append(f"They match {listing(scores)}, where 0 is chance and 1 is in full.")
    table = _teams_by_role(found, roles)
    hint = (
        "How many of each team work like each group. "
        + f"Those groups: {roles.words.headline.lower()}."
    )
    members = (
        found.members[["id", "name"]]
        .set_axis(["id", "team"], axis=1)
        .assign(role=roles.members["name"])
    )
    return [
        *blocks,
        table_grid(table, table.map(lambda number: str(number or "")), "Teams against roles", hint),
        Listing(members.sort_values(["team", "role", "id"]), "", "teams.csv", 0),
    ]


def _teams_by_role(found: Result, roles: Result) -> pd.DataFrame:
    shape = found.k + 1, roles.k + 1
    counts = cross_count(found.groups % shape[0], roles.groups % shape[1], shape)
    table = pd.DataFrame(counts, pd.Index(found.names, name="team"), roles.names)
    return pd.DataFrame(
        table.iloc[np.flatnonzero(counts.any(axis=1)), np.flatnonzero(counts.any(axis=0))]
    )


def _data(work: Work) -> dict[str, Any]:
    people: dict[str, list[dict[str, Any]]] = {}
    for row in work.people.astype(object).where(work.people.notna(), None).to_dict("records"):
        people.setdefault(row.pop("name"), []).append(
            {str(key): value for key, value in row.items()}
        )
    table = work.dependence
    rows = pd.DataFrame(
        {
            "name": table["name"],
            "at_risk": table["state"] == dependence.AT_RISK,
            "state": table["state"],
            "carriers": table["people for 80%"],
            "cover": table["best cover"],
            "took_over": table["took over"],
            "people": table["name"].astype(object).map(people),
        }
    )
    test, found = work.backtest, work.teams
    away = work.away.set_axis(["name", "share", "cover", "evidence", "others"], axis=1)
    return {
        "sentence": work.sentence,
        "bus_factor": None if work.bus_factor is None else len(work.bus_factor),
        "everyone": crowd.everyone(work.ledger, work.crowd) if work.ledger.lasts else [],
        "work": rows,
        "away": away.assign(cover=away["cover"].where(away["others"] > 0)),
        "backtest": test and pd.DataFrame([test]).drop(columns="cut"),
        "two_jobs": work.two_jobs.rename(columns={"works like": "mix"}),
        "handovers": work.handovers.rename(columns={"passed back": "passed_back"}),
        "teams": found
        and {
            "verdict": found.verdict,
            "sentence": found.sentence,
            "items": found.members[["id", "group"]],
        },
    }
