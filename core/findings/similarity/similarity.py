"""What the known pairs teach about a whole outcome table. Each finding is computed when asked."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...base.memo import lazy
from ...kinds.modules.features import COLUMN, FEATURES, OVERLAP, columns_of
from ...kinds.modules.graph import FAMILIES, Graph
from ...kinds.modules.items import Modules
from ...model.settings import Settings
from .anomalies import anomalies
from .quality import (
    BOTH,
    OUTCOMES,
    OVERLAP_ALONE,
    HeldOutModels,
    Quality,
    feature_importance,
    judge,
)
from .triangles import Triangles, triangles


@dataclass(frozen=True, eq=False)
class Similarity:
    """Modules are named by id. Findings cover the whole table, whichever part Groups draws."""

    graph: Graph
    settings: Settings

    @property
    def learned(self) -> bool:
        """Whether distances are learned. With no usable known pairs, they are 1 - correlation."""
        return self.graph.unlearnable is None

    @property
    def comparable(self) -> int:
        """The number of comparable pairs."""
        return len(self.graph.pairs)

    @property
    def known(self) -> int:
        """The number of known pairs that are comparable."""
        return int(self.graph.known.sum())

    @lazy
    def modules(self) -> list[str]:
        """The ids of the modules with a comparable partner."""
        return list(self.graph.ids[self.graph.pairs.partners > 0])

    @property
    def distances(self) -> Floats:
        return self.graph.distances("learned" if self.learned else "correlation", self.settings)

    @lazy
    def pairs(self) -> pd.DataFrame:
        """A row per comparable pair: `a`, `b`, `distance`, `known`, `in common`, features."""
        features = pd.DataFrame(self.graph.features, columns=[f.label for f in FEATURES.values()])
        table = self._described(np.arange(self.comparable))
        return table.drop(columns=["mean gap", "correlation"]).join(features)

    @lazy
    def quality(self) -> Quality:
        """ROC curves and AUC on modules that training never saw, or why there are none."""
        return judge(self.trials, self.learners)

    @lazy
    def importance(self) -> pd.DataFrame:
        """`feature`, `family`, `importance` (the AUC lost when it is shuffled) and `AUC alone`.

        The most important comes first. It is empty unless `quality.judged`.
        """
        if not self.quality.judged:
            return pd.DataFrame(columns=["feature", "family", "importance", "AUC alone"])
        return feature_importance(self.trials, list(self.learners.values())[-1])

    @lazy
    def triangles(self) -> Triangles | None:
        """`None` if no three modules are all comparable."""
        return triangles(self.graph.pairs, self.distances)

    @lazy
    def anomalies(self) -> pd.DataFrame:
        """Modules far from their known partners, worst first. See `anomalies.anomalies`.

        It goes by outcomes alone, and by models that did not train on that module's pairs.
        """
        return anomalies(self.graph, self.learners[OUTCOMES])

    def nearest(self, module: str, number: int = 10) -> pd.DataFrame:
        """`module`, `distance`, `known`, `in common` (tokens), `mean gap` and `correlation`."""
        pairs, own = self.graph.pairs, self.graph.number(module)
        table = self._closest(np.flatnonzero((pairs.a == own) | (pairs.b == own)), number)
        table.insert(0, "module", table["a"].where(table["a"] != module, table["b"]))
        return table.drop(columns=["a", "b"])

    def likely_pairs(self, number: int = 50) -> pd.DataFrame:
        """The closest pairs not yet known: `a`, `b` and the figures that `nearest` gives."""
        return self._closest(np.flatnonzero(~self.graph.known), number).drop(columns="known")

    def shared_outcomes(self, a: str, b: str) -> pd.DataFrame:
        """Each combination of outcomes in `a` and `b`, with the `count` of tokens that have it."""
        marks = self.graph.marks
        left, right = (slice(*marks.bounds[n : n + 2]) for n in map(self.graph.number, (a, b)))
        _, x, y = np.intersect1d(marks.token[left], marks.token[right], return_indices=True)
        both = pd.DataFrame({"a": marks.value[left][x], "b": marks.value[right][y]})
        return both.groupby(["a", "b"]).size().reset_index(name="count")

    @lazy
    def trials(self) -> HeldOutModels:
        return HeldOutModels(self.graph.pairs, self.graph.features, self.graph.known)

    @property
    def learners(self) -> dict[str, Ints]:
        """The features behind each learned scoring. The last is the one in use."""
        families = FAMILIES[self.settings.features]
        learners = {OUTCOMES: columns_of(*(family for family in families if family != OVERLAP))}
        if OVERLAP in families:
            learners |= {OVERLAP_ALONE: columns_of(OVERLAP), BOTH: columns_of(*families)}
        return learners

    def _closest(self, rows: Ints, number: int) -> pd.DataFrame:
        return self._described(rows[np.argsort(self.distances[rows], kind="stable")[:number]])

    def _described(self, rows: Ints) -> pd.DataFrame:
        graph = self.graph
        return pd.DataFrame(
            {
                "a": graph.ids[graph.pairs.a[rows]],
                "b": graph.ids[graph.pairs.b[rows]],
                "distance": self.distances[rows],
                "known": graph.known[rows],
                "in common": graph.pairs.shared[rows],
                "mean gap": graph.features[rows, COLUMN["l1"]],
                "correlation": graph.features[rows, COLUMN["pearson"]],
            }
        )


def similarity(modules: Modules, settings: Settings) -> Similarity:
    """The same object for the same modules and `settings.features`."""
    graph, plain = modules.graph, Settings(features=settings.features)
    return graph.memo.get(("similarity", settings.features), lambda: Similarity(graph, plain))
