"""The traits of modules: the outcomes that they give, and their attributes."""

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats, Ints
from ...model.traits import Trait, Traits
from .marks import Marks, mean_by

MOST_VALUES = 40


def module_traits(marks: Marks, numbers: Ints, attributes: pd.DataFrame, taker: str) -> Traits:
    """`attributes` has a row for each of `numbers`, and must hold no known label."""
    value = marks.value
    spread = value.std()
    off_centre = np.abs(value - mean_by(marks.module, value)[marks.module])
    lift = value - mean_by(marks.token, value)[marks.token]
    holds = {
        Trait("easy", "gives a high outcome"): _top_third(value),
        Trait("hard", "gives a low outcome"): _top_third(-value),
        Trait("lenient", f"gives an outcome well above the {taker}'s usual"): lift > spread / 2,
        Trait("strict", f"gives an outcome well below the {taker}'s usual"): lift < -spread / 2,
        Trait("varied", "gives an outcome far from its own average"): off_centre > spread,
        Trait("uniform", "gives an outcome near its own average"): off_centre < spread / 3,
    }
    traits = list(holds)
    shares = [
        mean_by(marks.module, entries.astype(float), marks.modules)[numbers]
        for entries in holds.values()
    ]
    for name, values in attributes.items():
        counts = values.value_counts()
        for word in counts.index[counts > 1][:MOST_VALUES]:
            traits.append(Trait(f"{name}: {word}", f"has the {name} “{word}”", yes_or_no=True))
            shares.append(values.isin([word]).to_numpy().astype(float))
    volumes = np.maximum(marks.sizes[numbers], 1.0)
    return Traits(tuple(traits), np.stack(shares, axis=1), volumes, "outcomes")


def _top_third(values: Floats) -> Bools:
    """As near to a third as ties allow, so that it also suits pass and fail."""
    border = np.quantile(values, 2 / 3, method="lower")
    sides: list[Bools] = [values > border, values >= border]
    return min(sides, key=lambda side: (side.all() or not side.any(), abs(side.mean() - 1 / 3)))
