"""Known labels, with the user's merges."""

from collections.abc import Iterable, Sequence

import pandas as pd

from ...base.sets import joined


def merged_label(label: "pd.Series[str]", merges: Iterable[Sequence[str]]) -> "pd.Series[str]":
    """The label with each set of values as one, "a + b". Sets that overlap become one set."""
    values = set(label.dropna().unique())
    sets = joined([*({value} for value in values), *(values.intersection(one) for one in merges)])
    return label.map({value: " + ".join(sorted(own)) for own in sets for value in own})
