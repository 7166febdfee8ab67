"""A whole outcome table as a sparse graph: modules, comparable pairs and the known ones."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats, Ints
from ...base.errors import InputError
from ...base.memo import Memo, lazy
from ...base.progress import report
from ...base.words import count, listing
from ...model.outcomes import Outcomes
from ...model.settings import Settings
from .features import LEVEL, OVERLAP, RESIDUAL, STUDY, columns_of, pair_features, plain_distances
from .learning import PairClassifier, one_thread, train
from .marks import Marks
from .pairs import Pairs, comparable_pairs

FAMILIES = {"all": (STUDY, RESIDUAL, LEVEL, OVERLAP), "study": (STUDY,)}
EXAMPLES = 3


@dataclass(frozen=True, eq=False)
class Graph:
    outcomes: Outcomes
    marks: Marks
    pairs: Pairs
    known: Bools
    """Per pair, whether it is known to be similar."""
    notes: tuple[str, ...]
    memo: Memo = field(default_factory=lambda: Memo(16), init=False, repr=False)

    @classmethod
    def of(cls, outcomes: Outcomes, similar: Ints, min_shared: int) -> "Graph":
        """`similar` has a row of two module numbers per known pair."""
        marks, ids = Marks.of(outcomes), outcomes.modules
        minimum = count(min_shared, outcomes.taker)
        pairs = comparable_pairs(marks, min_shared)
        if not len(pairs):
            raise InputError(
                f"No two modules have {minimum} in common, so none can be compared. "
                "Lower that minimum, or check the columns.",
                setting="min_shared",
            )
        rows, known = pairs.find(similar[:, 0], similar[:, 1]), np.zeros(len(pairs), bool)
        known[rows[rows >= 0]] = True
        notes = []
        if alone := [ids[number] for number in np.flatnonzero(pairs.partners == 0)]:
            notes.append(
                f"In no group, for sharing under {minimum} with every other: "
                f"{count(len(alone), 'module')} ({listing(alone, EXAMPLES)})."
            )
        if apart := [f"{ids[a]} with {ids[b]}" for a, b in similar[rows < 0].tolist()]:
            notes.append(
                f"Not used, for being incomparable (under {minimum} in common): "
                f"{len(apart):,} of {count(len(rows), 'known pair')} ({listing(apart, EXAMPLES)})."
            )
        return cls(outcomes, marks, pairs, known, tuple(notes))

    @lazy
    def ids(self) -> "pd.Index[str]":
        return pd.Index(self.outcomes.modules)

    @lazy
    def features(self) -> Floats:
        return pair_features(self.marks, self.pairs)

    @property
    def unlearnable(self) -> str | None:
        """Why no distance can be learned, if none can."""
        if not self.known.any():
            return (
                "The learned distance needs known-similar pairs that are comparable, and there are "
                "none. Give some, or choose the distance l1 or correlation."
            )
        if self.known.all():
            return (
                "Every comparable pair is known to be similar, which leaves the learned distance "
                "nothing to tell them from. Give fewer, or choose the distance l1 or correlation."
            )
        return None

    def model(self, settings: Settings) -> PairClassifier:
        @one_thread()
        def learn() -> PairClassifier:
            if self.unlearnable:
                raise InputError(self.unlearnable, setting="distance")
            features, columns = self.features, columns_of(*FAMILIES[settings.features])
            report("Learning from the known pairs", 0)
            return train(features, np.flatnonzero(self.known), np.flatnonzero(~self.known), columns)

        return self.memo.get(("model", settings.features), learn)

    def distances(self, key: str, settings: Settings) -> Floats:
        """Per comparable pair."""

        @one_thread()
        def measure() -> Floats:
            if key == "learned":
                return 1 - self.model(settings).similarity(self.features)
            return plain_distances(self.marks, self.pairs, key)

        return self.memo.get((key, key == "learned" and settings.features), measure)

    def number(self, module: str) -> int:
        if module not in self.ids:
            raise InputError(f"There is no module {module!r}. There are {listing([*self.ids])}.")
        return int(self.ids.get_indexer(pd.Index([module]))[0])
