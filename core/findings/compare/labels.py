"""Known labels as the comparison sees them, and how well groups recover each value."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ...base.arrays import Ints, cross_count
from ...base.errors import InputError
from ...base.words import listing
from ...methods.evidence.labels import merged_label
from ...model.items import Items


def usable_labels(items: Items) -> list[str]:
    """Those that groups could match: with two values or more, one of which repeats."""
    labels = items.labels
    return [name for name in labels.columns if 1 < labels[name].nunique() < labels[name].count()]


def find_label(items: Items, name: str, merges: Iterable[Sequence[str]]) -> "pd.Series[str]":
    usable = usable_labels(items)
    if name not in usable:
        raise InputError(
            f"There is no label {name!r} that groups could match: it takes two values, one of them "
            f"shared. Usable labels: {listing(usable) or 'none'}.",
            setting="against",
        )
    label = merged_label(items.labels[name], merges)
    if label.nunique() < 2:
        raise InputError(
            f"The merges leave {name!r} with one value, so there is nothing to match. Undo one.",
            setting="merged_labels",
        )
    return label


def label_scores(groups: Ints, label: "pd.Series[str]") -> pd.DataFrame:
    """Precision and recall per value, when each group takes its most common one.

    A tie goes to the value that is rarer overall, then to the first by name. A value that no
    group takes has no precision, which is not a precision of 0.
    """
    sizes = label.value_counts().sort_index().sort_values(kind="stable")
    codes = sizes.index.get_indexer(pd.Index(label))
    counted = (codes >= 0) & (groups >= 0)
    table = cross_count(groups[counted], codes[counted], (max(groups.max() + 1, 1), len(sizes)))
    table = table[table.any(axis=1)]
    taken = table.argmax(axis=1)
    hits = np.bincount(taken, table.max(axis=1), len(sizes))
    claimed = np.bincount(taken, table.sum(axis=1), len(sizes))
    scores = pd.DataFrame(
        {
            "label": sizes.index,
            "members": sizes.to_numpy(),
            "groups": np.bincount(taken, minlength=len(sizes)),
            "precision": hits / np.where(claimed > 0, claimed, np.nan),
            "recall": hits / sizes.to_numpy(),
        }
    )
    return scores.sort_values(["members", "label"], ascending=[False, True], ignore_index=True)
