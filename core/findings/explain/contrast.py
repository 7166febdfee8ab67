"""Two items or two groups side by side."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...kinds.people.distances.parts import RELATION, SEQUENCE
from ...pipeline.result import Result


@dataclass(frozen=True, eq=False)
class Contrast:
    distance: float
    """The mean distance from a member of one side to a member of the other."""
    rank: float
    """The share of all pairs of items that are closer than that."""
    mix: pd.DataFrame
    """Each side's mean share of each simple trait, as `left` and `right`, widest gap first."""
    by_activity: pd.DataFrame | None
    """Shares of the distance that add up to 1: a row per activity and a column per kind of part.

    A pair's share goes half to each of its activities. `None` if the distance has no parts.
    """
    by_pair: "pd.Series[float] | None"
    """The shares of the pairs alone, largest first."""


def contrast(result: Result, left: Ints, right: Ints) -> Contrast:
    matrix, traits = result.sweep.space.matrix, result.items.traits
    distance = float(matrix[np.ix_(left, right)].mean())
    closer = np.count_nonzero(matrix < distance) - (len(matrix) if distance else 0)
    rank = float(closer / (matrix.size - len(matrix)))
    mix = pd.DataFrame(
        {"left": traits.shares[left].mean(axis=0), "right": traits.shares[right].mean(axis=0)},
        index=[trait.label for trait in traits.traits],
    )
    mix = mix[np.array([not trait.parts for trait in traits.traits]) & mix.any(axis=1)]
    mix = mix.iloc[np.argsort(-np.abs(mix["left"] - mix["right"]).to_numpy(), kind="stable")]
    if result.distance.split is None:
        return Contrast(distance, rank, mix, None, None)
    parts = result.distance.split(result.items, result.settings, left, right)
    parts = parts.assign(share=parts["amount"] / parts["amount"].sum())
    return Contrast(distance, rank, mix, _by_activity(parts), _by_pair(parts))


def _by_activity(parts: pd.DataFrame) -> pd.DataFrame:
    halves = parts.melt(["kind", "share"], ["first", "second"], value_name="activity")
    table = halves.groupby(["activity", "kind"])["share"].sum().unstack(fill_value=0) / 2
    return table.iloc[np.argsort(-table.sum(axis=1).to_numpy(), kind="stable")]


def _by_pair(parts: pd.DataFrame) -> "pd.Series[float]":
    related = (parts["kind"] == RELATION) & (parts["first"] != parts["second"])
    pairs = parts[related | (parts["kind"] == SEQUENCE)]
    index = pd.MultiIndex.from_frame(pairs[["first", "second"]])
    return pairs["share"].set_axis(index).sort_values(ascending=False, kind="stable")
