"""An outcome table as arrays: courses, students and grades, or tests, builds and results."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Outcomes:
    """One entry per module and token that has an outcome, in order of module and then token."""

    modules: tuple[str, ...]
    """Sorted, and all in use."""
    tokens: int
    """How many there are. They are often people, so their names are not kept."""
    module: Ints
    token: Ints
    value: Floats
    attributes: pd.DataFrame
    """A row per module, indexed by id, and a text column per attribute. Unknown is missing."""
    labels: tuple[str, ...] = ()
    """The attributes that are known labels."""
    scale: tuple[str, ...] = ()
    """For outcomes that were words, such as letter grades, the word for each value from 0 up."""
    taker: str = "participant"
    """What the pages call a token."""
    similar: Ints = field(default_factory=lambda: np.empty((0, 2), np.int64))
    """The pairs that are known to be similar: a row of two module numbers each."""
    pair_notes: tuple[str, ...] = ()
    rows_read: int = 0
    dropped: Mapping[str, int] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @property
    def takers(self) -> str:
        return f"{self.taker}s"
