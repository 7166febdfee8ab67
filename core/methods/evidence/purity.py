"""How well groups match a known label, beside what chance would give."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints, ranges

SHUFFLES = 200


def purity(groups: Ints, labels: Ints) -> float:
    """The share of items that have their group's most common label, from 0 to 1.

    It rises with k by itself, so read it against chance. An item in no group counts as a miss.
    """
    return float(purities(groups, labels[None])[0])


def purities(groups: Ints, rows: Ints) -> Floats:
    """`purity` for each row of labels."""
    shape = len(rows), max(groups.max(), 0) + 1, rows.max() + 1
    cells = (np.arange(len(rows))[:, None] * shape[1] + groups) * shape[2] + rows
    tables = np.bincount(cells[:, groups >= 0].ravel(), minlength=np.prod(shape)).reshape(shape)
    shares: Floats = tables.max(axis=2).sum(axis=1) / len(groups)
    return shares


def ami(groups: Ints, labels: Ints) -> float:
    """Adjusted mutual information (Vinh, Epps and Bailey, 2010): 0 is chance and 1 a full match.

    Items in no group count as alone, so that they never score as a group.
    """
    return float(amis(groups, labels[None])[0])


def amis(groups: Ints, rows: Ints) -> Floats:
    """`ami` for each row, where all rows are shuffles of one label and so share their chance level.

    scikit-learn's takes a second to import, and would work that level out again for every row.
    """
    groups = each_alone(groups)
    apart = _entropies(np.stack([groups, rows[0]])).sum()
    mutual = apart - _entropies(groups * (rows.max() + 1) + rows)
    expected = _expected_information(np.bincount(groups), np.bincount(rows[0]))
    scores: Floats = (mutual - expected) / max(apart / 2 - expected, 1e-4)
    return scores.round(8)


def _entropies(rows: Ints) -> Floats:
    width = rows.max() + 1
    cells, counts = np.unique(rows + width * np.arange(len(rows))[:, None], return_counts=True)
    shares = counts / rows.shape[1]
    return np.bincount(cells // width, -shares * np.log(shares)).astype(np.float64)


def _expected_information(rows: Ints, columns: Ints) -> float:
    """Between two random partitions with these sizes, whose overlaps are hypergeometric."""
    n = rows.sum()
    (a, a_times), (b, b_times) = (np.unique(s[s > 0], return_counts=True) for s in (rows, columns))
    a, b, times = np.repeat(a, len(b)), np.tile(b, len(a)), np.outer(a_times, b_times).ravel()
    fewest = np.maximum(a + b - n, 1)
    choices = np.minimum(a, b) - fewest + 1
    both = ranges(fewest, choices)
    a, b, times = (np.repeat(values, choices) for values in (a, b, times))
    log_factorial = np.r_[0, np.log(np.arange(1, n + 1)).cumsum()]
    ways = log_factorial[[a, b, n - a, n - b]].sum(axis=0) - log_factorial[n]
    ways -= log_factorial[[both, a - both, b - both, n - a - b + both]].sum(axis=0)
    return float((times * np.exp(ways) * both / n * np.log(n * both / (a * b))).sum())


def each_alone(groups: Ints) -> Ints:
    """The same groups, with each item that is in none in a group of its own."""
    return np.where(groups >= 0, groups, groups.max() + np.cumsum(groups < 0))


def labelled(groups: Ints, label: "pd.Series[str]") -> tuple[Ints, Ints]:
    """The groups and the label numbers of the items that have a label."""
    codes = pd.factorize(label)[0]
    return groups[codes >= 0], codes[codes >= 0]


def shuffles(labels: Ints, seed: int) -> Ints:
    """A row per shuffle. A seed gives the same ones, whatever groups they are set against."""
    return np.random.default_rng(seed).permuted(np.tile(labels, (SHUFFLES, 1)), axis=1)


def purity_curve(
    partitions: Mapping[int, Ints], label: "pd.Series[str]", seed: int
) -> pd.DataFrame:
    """By k: purity, and the middle 95% of the purity of shuffled labels."""
    rows, known = {}, pd.factorize(label)[0]
    codes = known[known >= 0]
    draws = shuffles(codes, seed)
    for k, everyone in partitions.items():
        groups = everyone[known >= 0]
        low, high = np.quantile(purities(groups, draws), [0.025, 0.975])
        rows[k] = purity(groups, codes), low, high
    columns = ["purity", "chance low", "chance high"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("k")


def match(groups: Ints, label: "pd.Series[str]", seed: int) -> dict[str, float]:
    """AMI, purity and the range of purity by chance."""
    purity = purity_curve({0: groups}, label, seed).iloc[0]
    return {"AMI": ami(*labelled(groups, label)), **{str(n): float(v) for n, v in purity.items()}}
