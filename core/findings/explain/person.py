"""One person's process tree, and their activity over time."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Ints, cross_count
from ...base.periods import into_periods, period_for
from ...base.words import count, listing
from ...kinds.people.items import People
from ...methods.trees.models import TreeModel, mine_models
from ...model.settings import Settings

MOST_BARS = 130


@dataclass(frozen=True)
class PersonalModel:
    model: TreeModel
    counts: dict[str, int]
    """The person's events, by the activity names that the tree uses."""
    summary: str
    """What the tree covers and what it omits."""


def personal_model(people: People, person: int, settings: Settings) -> PersonalModel:
    """Mines this person alone, and gives the tree that the tree distances use."""
    mined = mine_models(
        people.log,
        {people.ids[person]: people.sessions[person]},
        noise=settings.noise,
        max_activities=settings.tree_activities,
    )
    (model,), alphabet = mined.models, mined.alphabet
    totals = np.bincount(alphabet.codes[people.log.activity[_events(people, person)]])
    counts = {alphabet.names[code]: int(totals[code]) for code in np.flatnonzero(totals)}
    summary = f"The tree covers all {count(model.events, 'event')}."
    if model.omitted:
        omitted = [f"“{name}” ({counts[name]:,})" for name in model.omitted]
        covered = model.events - sum(counts[name] for name in model.omitted)
        summary = (
            f"The tree covers {covered:,} of {model.events:,} events "
            f"({int(100 * covered / model.events)}%). It omits {listing(omitted, most=5)}."
        )
    if alphabet.other in counts:
        summary += f" {alphabet.other} stands for the activities that few people share."
    return PersonalModel(model, counts, summary)


def over_time(people: People, person: int) -> pd.DataFrame:
    """Events per period and activity, commonest activity first. The index names the period.

    A log without times has a row per session instead, or per several if there are many.
    """
    log, events = people.log, _events(people, person)
    index: pd.Index
    if log.local is None:
        row = np.unique(log.session[events], return_inverse=True)[1]
        step = int(row.max() // MOST_BARS + 1)
        row //= step
        name = "session" if step == 1 else f"{step} sessions"
        index = pd.Index(np.arange(row.max() + 1) * step + 1, name=name)
    else:
        times = pd.DatetimeIndex(log.local[events])
        row, index = into_periods(times, period_for(times, MOST_BARS))
    codes, column, totals = np.unique(log.activity[events], return_inverse=True, return_counts=True)
    table = pd.DataFrame(
        cross_count(row, column, (len(index), len(codes))),
        index=index,
        columns=[log.activities[code] for code in codes],
    )
    return table.iloc[:, np.argsort(-totals, kind="stable")]


def _events(people: People, person: int) -> Ints:
    return np.flatnonzero((people.owner == person)[people.log.session])
