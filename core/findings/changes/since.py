"""What differs before and after a date by more than chance."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..work import dependence
from ..work.ledger import Ledger

FALSE_ALARMS = 0.05
FEWEST_SPELLS, SMALLEST_RATIO = 4, 1.25


def differences(rows: pd.DataFrame, names: Sequence[str], day: int) -> pd.DataFrame:
    """The `work` in `rows` whose share of the `count` changed, the most first.

    Events come in bursts, so the test is on whole weeks, or on days in a short log.
    """
    from scipy.special import stdtr

    length = 7 if min(day - rows["day"].min(), rows["day"].max() - day) >= 35 else 1
    spells = (
        rows.groupby([(rows["day"] - day) // length, "work"])["count"].sum().unstack(fill_value=0)
    )
    sides = spells[spells.index < 0], spells[spells.index >= 0]
    if min(map(len, sides)) < FEWEST_SPELLS:
        return pd.DataFrame(columns=["name", "share before", "share after"])
    old, new = (side.sum() / side.to_numpy().sum() for side in sides)
    # The variance of a ratio of two sums, from how far each spell strays from it.
    errors = [
        ((side - np.outer(side.sum(axis=1), share)) ** 2).sum()
        / side.to_numpy().sum() ** 2
        * len(side)
        / (len(side) - 1)
        + (old + new) / 2 / side.to_numpy().sum()
        for side, share in zip(sides, (old, new), strict=True)
    ]
    t = abs(new - old) / np.sqrt(errors[0] + errors[1])
    chance = 2 * stdtr(min(map(len, sides)) - 1, -t) * len(t)
    table = pd.DataFrame(
        {"name": np.array(names, object)[spells.columns], "share before": old, "share after": new}
    )
    real = (chance < FALSE_ALARMS) & (np.maximum(old, new) >= SMALLEST_RATIO * np.minimum(old, new))
    return pd.DataFrame(table[real].iloc[np.argsort(-abs(new - old)[real].to_numpy())])


def dependence_changes(ledger: Ledger, day: int) -> pd.DataFrame:
    """Work that came to rest on one person, or ceased to, beyond what so few events could do."""
    from scipy.stats import fisher_exact

    sides = ledger.between(-np.inf, day - 1), ledger.between(day, np.inf)
    table = pd.DataFrame(columns=["name", "before", "after"])
    if any(side.rows.empty for side in sides):
        return table
    # Counted in days, since the events of one day are no separate evidence.
    counts = [side.rows.groupby(["work", "person"]).size() for side in sides]
    for work in sorted({*sides[0].rows["work"]} & {*sides[1].rows["work"]}):
        old, new = (own[work] for own in counts)
        holders = [
            own.idxmax() if own.max() >= dependence.MOST * own.sum() else None for own in (old, new)
        ]
        person = holders[0] if holders[1] is None else holders[1]
        if holders[0] == holders[1] or ledger.automatic[person]:
            continue
        cells = [[own.get(person, 0), own.sum() - own.get(person, 0)] for own in (old, new)]
        if fisher_exact(cells).pvalue < FALSE_ALARMS / len(ledger.names):
            words = [
                "Shared" if one is None else f"Rests on {ledger.people[one]}" for one in holders
            ]
            table.loc[work] = [ledger.names[work], *words]
    return table
