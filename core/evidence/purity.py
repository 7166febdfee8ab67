"""How well groups match a known label, beside what chance would give."""

import warnings
from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..arrays import Ints, cross_count

SHUFFLES = 200


def purity(groups: Ints, labels: Ints) -> float:
    """The share of items that have their group's most common label, from 0 to 1.

    It rises with k by itself, so read it against chance. An item in no group counts as a miss.
    """
    shape = max(groups.max(), 0) + 1, labels.max() + 1
    table = cross_count(groups, labels, shape)
    return float(table.max(axis=1).sum() / len(labels))


def ami(groups: Ints, labels: Ints) -> float:
    """Adjusted mutual information (Vinh, Epps and Bailey, 2010): 0 is chance and 1 a full match.

    Items in no group count as alone, so that they never score as a group.
    """
    from sklearn.metrics import adjusted_mutual_info_score

    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return float(adjusted_mutual_info_score(labels, each_alone(groups)))


def each_alone(groups: Ints) -> Ints:
    """The same groups, with each item that is in none in a group of its own."""
    return np.where(groups >= 0, groups, groups.max() + np.cumsum(groups < 0))


def labelled(groups: Ints, label: "pd.Series[str]") -> tuple[Ints, Ints]:
    """The groups and the label numbers of the items that have a label."""
    codes = pd.factorize(label)[0]
    return groups[codes >= 0], codes[codes >= 0]


def purity_curve(
    partitions: Mapping[int, Ints], label: "pd.Series[str]", seed: int
) -> pd.DataFrame:
    """By k: purity, and the middle 95% of the purity of shuffled labels."""
    rows = {}
    for k, everyone in partitions.items():
        groups, codes = labelled(everyone, label)
        shuffled = np.random.default_rng(seed).permuted(np.tile(codes, (SHUFFLES, 1)), axis=1)
        low, high = np.quantile([purity(groups, draw) for draw in shuffled], [0.025, 0.975])
        rows[k] = purity(groups, codes), low, high
    columns = ["purity", "chance low", "chance high"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("k")
