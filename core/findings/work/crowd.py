"""Who is there: core, regular and occasional people, and whether newcomers stay."""

import numpy as np
import pandas as pd

from ...base.words import count_people, percent
from ...model.eventlog import EventLog
from ...model.finding import Block, Heading, Listing
from .ledger import YEAR, Ledger

CORE, REGULAR, OCCASIONAL = "Core", "Regular", "Occasional"
FEWEST_SPELLS, MOST = 3, 0.8
STAYED = 90


def crowd(ledger: Ledger, log: EventLog) -> pd.DataFrame:
    """A row per person but the automatic ones, the most active first."""
    moments = np.arange(len(log.activity)) if log.instant is None else log.instant
    acts = pd.DataFrame({"person": log.owner[log.session], "moment": moments}).drop_duplicates()
    spells = ledger.seen.assign(day=ledger.seen["day"] // _spell(ledger)).drop_duplicates()
    days = ledger.seen.groupby("person")["day"]
    table = pd.DataFrame(
        {"number": acts["person"].value_counts(), "first": days.min(), "last": days.max()}
    )
    table = table[~ledger.automatic[table.index]].sort_values(
        "number", ascending=False, kind="stable"
    )
    steady = spells["person"].value_counts()[table.index] >= (FEWEST_SPELLS if ledger.ages else 1)
    own = table["number"] * steady
    core = steady & (own.cumsum() - own < MOST * own.sum())
    return table.assign(
        kind=np.select([core, steady], [CORE, REGULAR], OCCASIONAL),
        here=ledger.present[table.index],
    )


def _spell(ledger: Ledger) -> int:
    return int(np.clip(ledger.span // 12, 1, 30))


def everyone(ledger: Ledger, table: pd.DataFrame) -> pd.DataFrame:
    columns = {
        "id": ledger.name_of(table.index.to_series()),
        "kind": table["kind"],
        f"{ledger.unit}s": table["number"],
        "first": ledger.date_of(table["first"]),
        "last": ledger.date_of(table["last"]),
    }
    return pd.DataFrame(columns)


def section(ledger: Ledger, table: pd.DataFrame) -> list[Block]:
    kinds = table.groupby("kind")
    summary = pd.DataFrame(
        {
            "people": kinds.size(),
            "share": kinds["number"].sum() / table["number"].sum(),
            f"active {ledger.lately}": kinds["here"].sum(),
        }
    ).reindex([CORE, REGULAR, OCCASIONAL], fill_value=0)
    core, regular, occasional = summary["people"]
    spell = "months" if _spell(ledger) == 30 else f"spells of {_spell(ledger)} days"
    heading = Heading(
        f"{count_people(len(table))}: {core:,} core, {regular:,} regular and "
        f"{occasional:,} occasional",
        f"Occasional people were active in under three {spell}. Of the others, the core are the "
        f"fewest who made 80% of the {ledger.unit}s.",
    )
    people = Listing(everyone(ledger, table), "Everyone", "people.csv", 0)
    return [heading, Listing(summary.reset_index()), *_newcomers(ledger, table), people]


def _newcomers(ledger: Ledger, table: pd.DataFrame) -> list[Block]:
    """Those who have not had a year to come back are not judged."""
    judged = table[table["first"] <= ledger.end - YEAR]
    if len(judged) < 5:
        return []
    days = ledger.seen["day"] - ledger.seen["person"].map(judged["first"])
    back = judged.index.isin(ledger.seen["person"][days.between(STAYED, YEAR)])
    years = pd.Series(back).groupby(pd.to_datetime(judged["first"], unit="D").dt.year.to_numpy())
    by_year = years.agg(["size", "sum", "mean"]).set_axis(["newcomers", "stayed", "share"], axis=1)
    heading = Heading(
        f"{percent(back.mean())} of newcomers stayed",
        f"They were active again between three months and a year after their first {ledger.unit}.",
    )
    return [heading, Listing(by_year.rename(index=str).rename_axis("year").reset_index()[::-1])]
