"""The items nearest to an item."""

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...pipeline.result import Result


def nearest(matrix: Floats, among: Ints, number: int) -> Ints:
    """Per item, the `number` nearest of `among` other than itself, nearest first."""
    distances = matrix[:, among]
    distances[among, np.arange(len(among))] = np.inf
    closest = np.argpartition(distances, number - 1, axis=1)[:, :number]
    order = np.take_along_axis(distances, closest, axis=1).argsort(axis=1, kind="stable")
    return among[np.take_along_axis(closest, order, axis=1)]


def neighbours(result: Result, item: int, number: int = 8) -> pd.DataFrame:
    """A row per neighbour, nearest first and indexed by item: distance, group and known labels."""
    distances = result.sweep.space.matrix[item]
    order = np.argsort(distances, kind="stable")
    if (measured := result.sweep.space.measured) is not None:
        order = order[measured[item, order]]
    order = order[order != item][:number]
    table = described(result, order)
    table.insert(1, "distance", distances[order])
    labels = result.known.reset_index(drop=True)
    return table.join(labels.rename(columns={name: f"{name} (label)" for name in table}))


def described(result: Result, numbers: Ints) -> pd.DataFrame:
    """The `id` and the name of the `group` of these items, indexed by their numbers."""
    columns = {
        "id": [result.items.ids[number] for number in numbers],
        "group": [result.names[group] for group in result.groups[numbers]],
    }
    return pd.DataFrame(columns, index=numbers, dtype="str")
