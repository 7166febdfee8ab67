"""Who joined, and who left."""

import numpy as np
import pandas as pd

from ..work.ledger import Ledger

FEWEST_DAYS = 5
PAUSES, OF_THE_LOG, HOLIDAY = 3, 0.1, 28


def comings(ledger: Ledger) -> pd.DataFrame:
    """A row per person with `first`, `last`, `joined` and `left`.

    Someone has left if their silence is far longer than their own pauses, and than a holiday.
    """
    seen = ledger.seen[~ledger.automatic[ledger.seen["person"]]]
    # In days of everyone's work, so that a gap in the log, or a stray late date, is no silence.
    clock = seen["day"].rank(method="max", pct=True)
    people = seen.assign(clock=clock, pause=clock.groupby(seen["person"]).diff()).groupby("person")
    first, last, share = people["day"].min(), people["day"].max(), people["clock"]
    long = np.maximum(PAUSES * people["pause"].quantile(0.95), OF_THE_LOG)
    known = people.size() >= FEWEST_DAYS
    columns = {
        "first": first,
        "last": last,
        "joined": known & (share.min() > long) & (first - ledger.start > HOLIDAY),
        "left": known & (1 - share.max() > long) & (ledger.end - last > HOLIDAY),
    }
    return pd.DataFrame(columns)
