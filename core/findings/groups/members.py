"""What the charts with a mark per member have in common."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...charts.style import LABEL_COLOURS, text
from ...pipeline.result import Result

FADED = 0.18


def hover_texts(result: Result) -> np.ndarray:
    """Per item: its id, group and known labels."""
    who, labels = result.sweep.memo.get(
        ("hover", result.settings.merged_labels), lambda: _whatever_the_k(result)
    )
    names = np.array([text(name) for name in result.names], dtype=object)
    texts: np.ndarray = who + names[result.groups] + labels
    return texts


def _whatever_the_k(result: Result) -> tuple[np.ndarray, np.ndarray]:
    who = np.array([f"<b>{text(item)}</b><br>" for item in result.items.ids], dtype=object)
    labels = np.full(len(who), "", dtype=object)
    for label, values in result.known.items():
        codes, names = pd.factorize(values)
        labels += np.array([*(f"<br>{text(label)}: {text(n)}" for n in names), ""], object)[codes]
    return who, labels


def opacities(result: Result, selected: Collection[str]) -> Floats:
    """With a selection, the other items fade."""
    return np.array([1 if not selected or item in selected else FADED for item in result.items.ids])


def label_classes(result: Result, label: str) -> tuple[Ints, list[str]]:
    """Per item the number of its value, most common first, and the names. Unknown is -1."""
    values = result.known[label]
    names = list(values.value_counts().index)
    most = len(LABEL_COLOURS)
    numbers = {name: min(number, most - 1) for number, name in enumerate(names)}
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} others"]
    return np.array([numbers.get(value, -1) for value in values.tolist()]), names
