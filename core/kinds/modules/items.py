"""The modules of an outcome table, as items to group."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Ints
from ...base.errors import InputError
from ...base.memo import lazy
from ...base.words import listing, some_of
from ...model.outcomes import Outcomes
from ...model.traits import Traits
from .graph import Graph
from .marks import Marks, mean_by
from .parts import MAX_DRAWN, drawable_parts
from .traits import module_traits


@dataclass(frozen=True, eq=False)
class Modules:
    """The modules that have a comparable partner. Of a large table, those of one part."""

    noun: ClassVar[str] = "module"
    plural: ClassVar[str] = "modules"

    graph: Graph
    """The whole table."""
    numbers: Ints
    """Per item, its number in the whole table."""
    table_notes: tuple[str, ...] = ()
    part: str | None = None
    """Which of `parts` this is, or `None` if everything fits."""
    resampled: Marks | None = None
    """Stands in for the real outcomes."""
    is_shuffled: bool = False

    @classmethod
    def of(cls, outcomes: Outcomes, min_shared: int) -> "Modules":
        graph = Graph.of(outcomes, outcomes.similar, min_shared)
        notes = (*outcomes.notes, *outcomes.pair_notes, *graph.notes)
        return cls(graph, np.flatnonzero(graph.pairs.partners), notes)

    @property
    def outcomes(self) -> Outcomes:
        return self.graph.outcomes

    @property
    def parts(self) -> tuple[str, ...]:
        """The names of the parts that can be drawn, largest first. None if everything fits."""
        return tuple(self._parts)

    def in_part(self, name: str | None) -> "Modules":
        """Another part, the largest for `None`. Nothing about the whole table is computed again."""
        if not self._parts and name is None:
            return self
        if not self._parts:
            message = "This table is small enough to group whole, so it has no parts."
            raise InputError(message, setting="part")
        name = name or self.parts[0]
        if name not in self._parts:
            message = f"There is no part {name!r}. There are {listing([*map(repr, self.parts)])}."
            raise InputError(message, setting="part")
        return replace(self, numbers=self._parts[name], part=name)

    @property
    def notes(self) -> tuple[str, ...]:
        if self.part is None:
            return self.table_notes
        return (
            *self.table_notes,
            f"Over {MAX_DRAWN:,} modules are too many to draw, so figures show one part at a time: "
            f"“{self.part}” has {len(self.numbers):,} of the {len(self.graph.ids):,}.",
        )

    @lazy
    def ids(self) -> tuple[str, ...]:
        return tuple(self.graph.ids[self.numbers])

    @property
    def extent(self) -> str:
        return some_of(len(self.ids), len(self.graph.ids), self.noun)

    @lazy
    def labels(self) -> pd.DataFrame:
        return self.outcomes.attributes.iloc[self.numbers][list(self.outcomes.labels)]

    @lazy
    def facts(self) -> pd.DataFrame:
        marks = self.graph.marks
        facts = {
            self.outcomes.takers: marks.sizes,
            "mean outcome": mean_by(marks.module, marks.value),
            "comparable with": self.graph.pairs.partners,
        }
        if self.outcomes.scale:
            del facts["mean outcome"]  # A number of steps would pass for a grade.
        return pd.DataFrame(facts, index=self.graph.ids).iloc[self.numbers]

    @lazy
    def traits(self) -> Traits:
        attributes = self.outcomes.attributes.drop(columns=list(self.outcomes.labels))
        return module_traits(
            self.marks, self.numbers, attributes.iloc[self.numbers], self.outcomes.taker
        )

    @lazy
    def marks(self) -> Marks:
        """Of these modules only."""
        marks = self.resampled or self.graph.marks
        return marks.only(np.isin(marks.module, self.numbers))

    def subset(self, numbers: Ints) -> "Modules":
        return replace(self, numbers=self.numbers[numbers])

    def shuffled(self, rng: np.random.Generator) -> "Modules":
        """The same pairs stay comparable, so that this alone cannot make groups beat chance."""
        return replace(self, resampled=self.marks.shuffled(rng), is_shuffled=True)

    def halves(self, rng: np.random.Generator) -> tuple["Modules", "Modules", Bools]:
        """Each token goes to one half."""
        marks = self.marks
        side = (rng.permutation(marks.tokens) % 2 == 0)[marks.token]
        first, second = (replace(self, resampled=marks.only(kept)) for kept in (side, ~side))
        return first, second, np.ones(len(self.numbers), bool)

    @property
    def _parts(self) -> dict[str, Ints]:
        return self.graph.memo.get("parts", lambda: drawable_parts(self.graph))
