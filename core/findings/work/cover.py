"""Who could do the work of those who are away, and how often that advice was right before."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.words import count, day_in_words, percent
from .ledger import HALF_YEAR, YEAR, Ledger

THEIR_PART = 0.2
KNOWS = 0.25
"""Someone knows an area with this much of the share of its first person."""
NOBODY = "Nobody"
FEWEST_TESTS = 5


def candidates(ledger: Ledger) -> pd.DataFrame:
    """The shares of those who are still here, and did the work within a year."""
    shares = ledger.shares
    return shares[ledger.present[shares["person"]] & (shares["last"] > ledger.end - YEAR)]


def covers(ledger: Ledger, holders: "pd.Series[int]", away: Collection[int] = ()) -> pd.DataFrame:
    """By work, the best `cover` for its holder and the `evidence`. Blank where there is none."""
    able = candidates(ledger)
    able = able[(able["person"] != able["work"].map(holders)) & ~able["person"].isin(away)]
    best = able.drop_duplicates("work").set_index("work")
    evidence = [
        count(number, ledger.unit) + f", the last on {day_in_words(last)}" * ledger.timed
        for number, last in zip(best["count"], best["last"], strict=True)
    ]
    table = pd.DataFrame({"cover": ledger.name_of(best["person"]), "evidence": evidence})
    return table.astype("str").reindex(holders.index)


def without(ledger: Ledger, away: Ints, alive: "pd.Index[int]") -> pd.DataFrame:
    """A row for each of the work in `alive` of which they do a fair part, the worst gap first."""
    shares = ledger.shares[ledger.shares["work"].isin(alive)]
    theirs = shares[shares["person"].isin(away)].groupby("work")[["share", "count"]].sum()
    theirs = theirs[theirs["share"] >= THEIR_PART]
    cover = covers(ledger, pd.Series(-1, theirs.index), away)
    able = candidates(ledger)
    others = (~able["person"].isin(away)).groupby(able["work"]).sum()
    table = pd.DataFrame(
        {
            "name": pd.array([ledger.names[work] for work in theirs.index], "str"),
            "their share": theirs["share"],
            "best cover": cover["cover"].fillna(NOBODY),
            "evidence": cover["evidence"],
            "others who do it": others.reindex(theirs.index, fill_value=0),
        }
    )
    order = np.lexsort((-theirs["count"] * theirs["share"], cover["cover"].notna()))
    return table.iloc[order]


def key_people(ledger: Ledger) -> list[int]:
    """Takes people away, the least dispensable first, until most work has nobody who knows it."""
    shares = ledger.shares[~ledger.automatic[ledger.shares["person"]]]
    size = shares.groupby("work")["count"].sum()
    leading = shares.groupby("work")["share"].transform("max")
    knowers = shares[(shares["share"] >= KNOWS * leading) & ledger.present[shares["person"]]]
    lost: list[int] = []
    while len(knowers) and size[knowers["work"].unique()].sum() >= size.sum() / 2:
        held = knowers["share"] / knowers.groupby("work")["share"].transform("sum")
        carried = np.bincount(knowers["person"], held * knowers["work"].map(size))
        lost.append(int(carried.argmax()))
        knowers = knowers[knowers["person"] != lost[-1]]
    return lost


class Backtest(NamedTuple):
    """Shares of the tested work for which the person named went on to do it."""

    cut: int
    tested: int
    first: float
    first_by_count: float
    """For whoever had done most of it ever."""
    covered: int
    cover: float
    cover_by_chance: float
    """For any colleague who was still there."""

    def sentence(self, plural: str) -> str:
        words = (
            f"Tested on this log, by ranking people as of {day_in_words(self.cut)}: the first name "
            f"went on to do the work for {percent(self.first)} of {self.tested:,} {plural}, "
            f"against {percent(self.first_by_count)} for whoever had done most of it ever."
        )
        if self.covered < FEWEST_TESTS:
            return words
        return (
            f"{words} Where others did it too, the best cover was among them for "
            f"{percent(self.cover)} of {self.covered:,}, against {percent(self.cover_by_chance)} "
            "for a colleague picked at random."
        )


def backtest(ledger: Ledger) -> Backtest | None:
    """Rank on all but the last half year, or the last quarter of a short log."""
    # A few stray late dates must not leave the test with nothing to go by.
    cut = int(ledger.seen["day"].quantile(0.995)) - min(HALF_YEAR, ledger.span // 4)
    if not ledger.ages or cut < ledger.start:
        return None
    earlier, later = ledger.between(-np.inf, cut), ledger.between(cut + 1, np.inf).shares
    later = later[~ledger.automatic[later["person"]]]
    known = earlier.shares[~ledger.automatic[earlier.shares["person"]]]
    known = known[known["work"].isin(later["work"])]
    did = pd.MultiIndex.from_frame(later[["work", "person"]])

    def right(ranked: pd.DataFrame) -> "pd.Series[bool]":
        named = ranked.drop_duplicates("work")
        return pd.Series(pd.MultiIndex.from_frame(named[["work", "person"]]).isin(did))

    first = known.drop_duplicates("work").set_index("work")["person"]
    if len(first) < FEWEST_TESTS:
        return None
    others = later[(later["person"] != later["work"].map(first)) & earlier.present[later["person"]]]
    able = candidates(earlier)
    able = able[(able["person"] != able["work"].map(first)) & able["work"].isin(others["work"])]
    doers = others[others["work"].isin(able["work"])].groupby("work").size()
    return Backtest(
        cut,
        len(first),
        right(known).mean(),
        right(known.sort_values("count", ascending=False, kind="stable")).mean(),
        len(doers),
        right(able).mean(),
        (doers / max(earlier.present.sum() - 1, 1)).clip(upper=1).mean(),
    )
