"""Known labels, with the user's merges."""

from collections.abc import Iterable, Sequence

import pandas as pd


def merged_label(label: "pd.Series[str]", merges: Iterable[Sequence[str]]) -> "pd.Series[str]":
    """The label with each set of values as one, "a + b". Sets that overlap become one set."""
    together = {value: {value} for value in label.dropna().unique()}
    for merge in merges:
        union = {other for value in merge for other in together.get(value, ())}
        together |= dict.fromkeys(union, union)
    return label.map({value: " + ".join(sorted(own)) for value, own in together.items()})
