"""What a person's nearest neighbours use and they do not: the identification study's motive."""

import numpy as np
import pandas as pd

from ...kinds.people.distances.shares import activity_shares
from ...kinds.people.items import People

NEIGHBOURS = 5
MOST = 15


def suggestions(
    people: People, distances: np.ndarray, person: int
) -> tuple[list[str], pd.DataFrame]:
    """The nearest neighbours, and what two or more of them use, the most shared first."""
    order = np.argsort(distances[person], kind="stable")
    near = order[order != person][:NEIGHBOURS]
    shares = activity_shares(people.subset(np.r_[person, near]))
    users = (shares[1:] > 0).sum(axis=0)
    table = pd.DataFrame(
        {
            "activity": people.log.activities,
            "neighbours who use it": users,
            "share of their events": shares[1:].sum(axis=0) / users.clip(min=1),
        }
    )[(shares[0] == 0) & (users >= 2)]
    table = table.sort_values(list(table.columns[1:]), ascending=False).head(MOST)
    return [people.ids[other] for other in near], table
