"""What sets the groups apart, and who does not fit."""

from functools import partial

import pandas as pd

from ...base.words import listing
from ...kinds.people.kind import PEOPLE
from ...model.finding import Block, Finding, Heading, Listing
from ...pipeline.result import Result
from ..changes.changes import Changes
from ..work.work import Work
from . import cards
from .misfits import CAUTION, check_label, far_from_groups


def finding(result: Result) -> Finding:
    def misfits() -> list[Block]:
        by_label = (block for label in result.labels for block in doubtful_labels(result, label))
        return [*unusual(result), *by_label]

    caution = " So read the differences below as a matter of degree." * (result.verdict == "none")
    return Finding(
        "What sets the groups apart",
        f"{result.words.headline}.{caution}",
        {"Groups": partial(cards.section, result), "Misfits": misfits},
        result.notes,
        lambda: {
            "groups": [{"name": card.title, "traits": card.points} for card in cards.cards(result)],
            "far": far_from_groups(result),
        },
    )


def unusual(result: Result) -> list[Block]:
    own = result.sweep.memo.get("oddities", lambda: result.kind.oddities(result.items))
    title, far = (
        "Far from every group" if result.k else "Far from all the others",
        far_from_groups(result),
    )
    if far.empty:
        return [CAUTION, *own, Heading(title, f"No {result.items.noun} is unusually far.")]
    about = (
        "Even their closest matches are farther away than is usual. A group's card may not "
        "describe these members."
    )
    return [CAUTION, *own, Heading(title, about), Listing(far, file="far-from-groups.csv")]


def doubtful_labels(
    result: Result, label: str, opinions: pd.DataFrame | None = None
) -> list[Block]:
    check = check_label(result, label, opinions)
    nobody = " No label stands out." * (check.follows and check.table.empty)
    heading = Heading("Labels that may not fit", check.summary + nobody)
    asked = (
        [] if opinions is None else [f"Distances asked: {listing([f'“{d}”' for d in opinions])}."]
    )
    return [heading, Listing(_with_moves(result, check.table), file="likely-labels.csv"), *asked]


def _with_moves(result: Result, misfits: pd.DataFrame) -> pd.DataFrame:
    """A label that does not fit may only be out of date."""
    if misfits.empty or result.kind is not PEOPLE:
        return misfits
    dates = Changes(Work.of(result)).moves.groupby("id")["date"].last()
    why = misfits["id"].map(
        "The label may be out of date: their work changed about " + dates.astype("str")
    )
    return misfits.assign(why=why) if why.notna().any() else misfits
