"""For each kind of work: who does it now, how few carry it, and who took it over from whom."""

from typing import Any

import numpy as np
import pandas as pd

from ...base.words import count, day_in_words, listing, percent
from ...methods.areas import TOP
from .cover import covers
from .ledger import Ledger

MOST = 0.8
FEWEST_EVENTS, FEWEST_DAYS = 5, 3
MISSED_DAYS = 7
"""Work has stopped if it would have been done on so many more days at its old pace."""
MAINLY, SELDOM = 0.6, 0.15

AT_RISK, ORPHANED, SHARED = "Rests on one person", "Its people have left", "Shared"
AUTOMATIC, RARE, STOPPED, QUIET = "Automatic", "Too rare to judge", "No longer done", "Quiet"
ORDER = (AT_RISK, ORPHANED, SHARED, AUTOMATIC, QUIET, RARE, STOPPED)


def dependence(ledger: Ledger) -> pd.DataFrame:
    """A row per work, indexed by its number. The most that rests on one person is first."""
    shares = ledger.shares
    by_recent = shares.sort_values(["work", "recent"], ascending=[True, False], kind="stable")
    grouped, top = by_recent.groupby("work"), by_recent.drop_duplicates("work").set_index("work")
    recent = grouped["recent"].sum()
    before = grouped["recent"].cumsum() - by_recent["recent"]
    carriers = (
        (before < MOST * by_recent["work"].map(recent) - 1e-9).groupby(by_recent["work"]).sum()
    )
    here = (shares["share"] * ledger.present[shares["person"]]).groupby(shares["work"]).sum()

    days = ledger.rows[["work", "day"]].drop_duplicates()
    recent_days = (days["day"] > ledger.end - ledger.window).groupby(days["work"]).sum()
    first, last, number = (days.groupby("work")["day"].agg(how) for how in ("min", "max", "size"))
    silence = ledger.end - last
    stopped = (silence > ledger.window / 2) & (silence * number > MISSED_DAYS * (last - first + 1))
    rare = (recent < FEWEST_EVENTS) | ((recent_days < FEWEST_DAYS) & ledger.ages)
    automatic = ledger.automatic[top["person"]] & (top["recent"] > recent / 2)
    states: dict[str, Any] = {
        ORPHANED: ledger.lasts & (here < 1 - MOST) & ~automatic,
        STOPPED: (not ledger.lasts) & (number >= FEWEST_DAYS) & (stopped | (recent == 0)),
        QUIET if ledger.lasts else RARE: rare,
        AUTOMATIC: automatic,
        AT_RISK: carriers == 1,
    }
    cover = covers(ledger, top["person"])
    table = pd.DataFrame(
        {
            "name": [ledger.names[work] for work in top.index],
            "state": np.array([*states, SHARED])[
                np.argmax([*states.values(), recent >= 0], axis=0)
            ],
            "done most by": ledger.name_of(top["person"]),
            "their share": top["recent"] / recent,
            f"recent {ledger.unit}s": recent,
            "people for 80%": carriers.where(recent > 0).astype("Int64"),
            "best cover": cover["cover"],
            "evidence": cover["evidence"],
            "took over": _takeovers(ledger, top["person"][carriers.between(1, 2)]),
            "last done": ledger.date_of(last),
        }
    )
    keys = (
        -recent,
        table["name"] == TOP,
        carriers * (table["state"] == SHARED),
        table["state"].map(ORDER.index),
    )
    return table.iloc[np.lexsort(keys)]


def _takeovers(ledger: Ledger, holders: "pd.Series[int]") -> "pd.Series[str]":
    """Where one person did most of it until the present one began, and hardly any since."""
    found, rows = {}, ledger.rows[ledger.rows["work"].isin(holders.index)]
    for work, own in rows.groupby("work") if ledger.ages else ():
        person, day, number = (own[column].to_numpy() for column in ("person", "day", "count"))
        theirs = person == holders[work]
        # The day from which they did more than all the others together.
        lead = np.cumsum(np.where(theirs, number, -number)[::-1])[::-1]
        began = day[lead.argmax()]
        before, since = (np.bincount(person, number * side) for side in (day < began, day >= began))
        earlier = int(before.argmax())
        if (
            earlier != holders[work]
            and began > ledger.end - 3 * ledger.window
            and min(before[earlier], since[holders[work]]) >= FEWEST_EVENTS
            and before[earlier] >= MAINLY * before.sum()
            and since[earlier] <= SELDOM * since.sum()
            and before[holders[work]] <= SELDOM * before.sum()
        ):
            found[work] = f"from {ledger.people[earlier]} about {day_in_words(began)}"
    return pd.Series(found, dtype="str")


def sentences(ledger: Ledger, table: pd.DataFrame, most: int) -> list[str]:
    """One for each of the people on whom most rests."""
    risky, found = table[table["state"] == AT_RISK], []
    for person, own in [*risky.groupby("done most by", sort=False)][:most]:
        row = own.iloc[0]
        number = int(row[f"recent {ledger.unit}s"])
        done = f"{round(row['their share'] * number):,} of {count(number, ledger.unit)}"
        share = "all" if row["their share"] == 1 else percent(row["their share"])
        words = [f"{person} did {share} of {quoted(row['name'])} {ledger.lately} ({done})."]
        if pd.notna(row["took over"]):
            words.append(f"They took it over {row['took over']}.")
        if pd.isna(row["best cover"]):
            words.append("Nobody who is still here has done it lately.")
        else:
            words.append(f"The best cover is {row['best cover']}: {row['evidence']}.")
        if others := [*map(quoted, own["name"][1:])]:
            words.append(f"Also resting on them: {listing(others, 3)}.")
        found.append(" ".join(words))
    return found


def quoted(name: str) -> str:
    return "the top folder" if name == TOP else f"“{name}”"
