"""The traits of people: their activities, and their pairs of consecutive activities."""

from typing import TYPE_CHECKING

import numpy as np

from ...base.arrays import Ints
from ...model.traits import Trait, Traits
from .habits import Habits

if TYPE_CHECKING:
    from scipy.sparse import csr_array


MAX_ACTIVITIES = 600
MAX_PAIRS = 400


def habit_traits(habits: Habits, singles: "csr_array", pairs: "csr_array") -> Traits:
    """`singles` and `pairs` are the counts of `habits`, added up per person."""
    names = habits.log.activities
    volumes = np.maximum(singles.sum(axis=1), 1.0)
    kept = _weightiest(singles, volumes, MAX_ACTIVITIES)
    number = {code: i for i, code in enumerate(habits.activities.activity[kept].tolist())}
    traits = [Trait(names[code], f"does “{names[code]}”") for code in number]

    kept_pairs = _weightiest(pairs, volumes, MAX_PAIRS)
    for column in kept_pairs:
        first, then = int(habits.pairs.before[column]), int(habits.pairs.activity[column])
        parts = tuple(number[code] for code in (first, then) if code in number)
        if first == then:
            traits.append(Trait(f"{names[first]} repeated", f"repeats “{names[first]}”", parts))
        else:
            does = f"goes from “{names[first]}” to “{names[then]}”"
            traits.append(Trait(f"{names[first]} → {names[then]}", does, parts))
    counts = np.hstack([singles[:, kept].toarray(), pairs[:, kept_pairs].toarray()])
    return Traits(tuple(traits), counts / volumes[:, None], volumes, "events")


def _weightiest(counts: "csr_array", volumes: np.ndarray, most: int) -> Ints:
    """The columns in use with the largest shares. Roots favour those that many people have."""
    weight = counts.sqrt().T @ volumes**-0.5
    return np.sort(np.argsort(-weight, kind="stable")[: min(most, np.count_nonzero(weight))])
