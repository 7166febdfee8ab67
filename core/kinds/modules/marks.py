"""Outcomes in the form that pairs are measured on, and the ways to resample them."""

from dataclasses import dataclass, replace

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from ...base.memo import lazy
from ...model.outcomes import Outcomes


@dataclass(frozen=True, eq=False)
class Marks:
    """One entry per module and token, in order of module. Modules keep their numbers throughout."""

    modules: int
    tokens: int
    module: Ints
    token: Ints
    value: Floats
    residual: Floats
    """The value less its module's mean, and then less its token's mean."""

    @classmethod
    def of(cls, outcomes: Outcomes) -> "Marks":
        module, token, value = outcomes.module, outcomes.token, outcomes.value.astype(np.float64)
        residual = value - mean_by(module, value)[module]
        residual -= mean_by(token, residual)[token]
        return cls(len(outcomes.modules), outcomes.tokens, module, token, value, residual)

    @lazy
    def bounds(self) -> Ints:
        """Where each module's entries start, and where the last end."""
        return np.searchsorted(self.module, np.arange(self.modules + 1))

    @lazy
    def sizes(self) -> Ints:
        return np.diff(self.bounds)

    @lazy
    def levels(self) -> tuple[Ints, Ints]:
        """Per entry, its place among its module's distinct values; per module, how many it has."""
        import pandas as pd

        codes, values = pd.factorize(self.value, sort=True)
        places, keys = pd.factorize(self.module.astype(np.int64) * len(values) + codes, sort=True)
        counts = np.bincount(keys // len(values), minlength=self.modules)
        return places - (np.cumsum(counts) - counts)[self.module], counts

    def only(self, kept: Bools) -> "Marks":
        module, token = self.module[kept], self.token[kept]
        return Marks(
            self.modules, self.tokens, module, token, self.value[kept], self.residual[kept]
        )

    def shuffled(self, rng: np.random.Generator) -> "Marks":
        """Each token's outcomes change places among its modules, so who took what is unchanged."""
        source = np.empty(len(self.token), np.intp)
        shuffled = np.argsort(self.token + rng.random(len(source)))
        source[np.argsort(self.token, kind="stable")] = shuffled
        return replace(self, value=self.value[source], residual=self.residual[source])


def mean_by(groups: Ints, values: Floats, size: int = 0) -> Floats:
    """Per group number, the mean of its values, or 0 if it has none."""
    counts = np.bincount(groups, minlength=size)
    return np.bincount(groups, values, minlength=size) / np.maximum(counts, 1)
