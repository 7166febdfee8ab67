"""What the charts with a mark per member have in common."""

from collections.abc import Collection

import numpy as np

from ..arrays import Floats, Ints
from ..result import Result
from .chart import LABEL_COLOURS, text

FADED = 0.18


def hover_texts(result: Result) -> np.ndarray:
    """Per item: its id, group and known labels."""
    names = [text(name) for name in result.names]
    texts = [
        f"<b>{text(item)}</b><br>{names[group]}"
        for item, group in zip(result.items.ids, result.groups, strict=True)
    ]
    for label, values in result.items.labels.items():
        lines = {value: f"<br>{text(label)}: {text(value)}" for value in values.dropna().unique()}
        texts = [start + lines.get(v, "") for start, v in zip(texts, values.tolist(), strict=True)]
    return np.array(texts, dtype=object)


def opacities(result: Result, selected: Collection[str]) -> Floats:
    """With a selection, the other items fade."""
    return np.array([1 if not selected or item in selected else FADED for item in result.items.ids])


def label_classes(result: Result, label: str) -> tuple[Ints, list[str]]:
    """Per item the number of its value, most common first, and the names. Unknown is -1."""
    values = result.items.labels[label]
    names = list(values.value_counts().index)
    most = len(LABEL_COLOURS)
    numbers = {name: min(number, most - 1) for number, name in enumerate(names)}
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} others"]
    return np.array([numbers.get(value, -1) for value in values.tolist()]), names
