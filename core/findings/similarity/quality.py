"""How well each way of scoring tells known pairs from the rest, on modules that it never saw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats, Ints
from ...base.memo import Memo
from ...base.progress import tracked
from ...base.words import count
from ...kinds.modules.features import COLUMN, FEATURES
from ...kinds.modules.learning import PairClassifier, folds, known_sets, one_thread, train_without
from ...kinds.modules.pairs import Pairs

OUTCOMES, OVERLAP_ALONE, BOTH = "Outcomes alone", "Who took both", "Outcomes and who took both"
L1, CORRELATION = "Plain mean gap", "Plain correlation"
FEWEST_PAIRS = 10
FEWEST_SETS = 3
REPEATS = 4
MANY_KNOWN = 500
WEIGHED_PAIRS = 2_000
CURVE_POINTS = 200
CLEAR_LEAD = 0.05
"""A smaller gap between two AUCs is not worth a remark."""


@dataclass(frozen=True, eq=False)
class Quality:
    sentence: str
    """The finding, or why there is none."""
    auc: pd.DataFrame
    """`scoring` and `AUC`. Empty, like `curves`, unless `judged`."""
    curves: pd.DataFrame
    """`scoring`, `false positive rate` and `true positive rate`."""

    @property
    def judged(self) -> bool:
        return not self.auc.empty


@dataclass(frozen=True, eq=False)
class HeldOutModels:
    """Models that each left some modules out, with the pairs among those modules."""

    pairs: Pairs
    features: Floats
    known: Bools
    _runs: Memo = field(default_factory=lambda: Memo(4), init=False, repr=False)

    def run(self, columns: Ints) -> list[tuple[PairClassifier, Ints]]:
        return self._runs.get(columns.tobytes(), lambda: list(self._train(columns)))

    def _train(self, columns: Ints) -> Iterator[tuple[PairClassifier, Ints]]:
        sets, paired_sets = known_sets(self.pairs, self.known)
        rng = np.random.default_rng(0)
        repeats = 1 if self.known.sum() > MANY_KNOWN else REPEATS
        splits = [held for _ in range(repeats) for held in folds(sets, paired_sets, rng)]
        for held in tracked(splits, "Testing on unseen modules"):
            if model := train_without(held, self.pairs, self.features, self.known, columns):
                yield model, np.flatnonzero(held[self.pairs.a] & held[self.pairs.b])

    def scores(self, learners: Mapping[str, Ints]) -> pd.DataFrame:
        """A column per scoring, higher for more alike. The index is the row of the pair."""
        rows, scores = np.zeros(0, np.intp), {}
        for name, columns in learners.items():
            if not (runs := self.run(columns)):
                return pd.DataFrame()
            rows = np.concatenate([unseen for _, unseen in runs])
            scores[name] = np.concatenate([m.similarity(self.features[r]) for m, r in runs])
        scores[L1] = -self.features[rows, COLUMN["l1"]]
        scores[CORRELATION] = self.features[rows, COLUMN["pearson"]]
        return pd.DataFrame(scores, index=rows)


@one_thread()
def judge(trials: HeldOutModels, learners: Mapping[str, Ints]) -> Quality:
    """The last of `learners` is the one in use."""
    pairs, sets = int(trials.known.sum()), len(known_sets(trials.pairs, trials.known)[1])
    if pairs < FEWEST_PAIRS or sets < FEWEST_SETS:
        return _unjudged(
            f"There are too few known pairs to judge a learned distance: {pairs:,} comparable, in "
            f"{count(sets, 'separate set')}. It takes {FEWEST_PAIRS} in {FEWEST_SETS} sets."
        )
    scores = trials.scores(learners)
    truth = trials.known[scores.index.to_numpy(np.intp)]
    if scores.index[~truth].nunique() < FEWEST_PAIRS or not truth.any():
        return _unjudged(
            "To judge a learned distance, some modules are set aside. There are too few to give "
            f"{FEWEST_PAIRS} comparable pairs that are not known to be similar."
        )
    areas = {str(name): auc(scores[name].to_numpy(), truth) for name in scores}
    curves = pd.concat(_curve(name, scores[name].to_numpy(), truth) for name in areas)
    used = list(learners)[-1]
    sentence = (
        f"On modules that it never saw, the learned distance puts a known pair closer than another "
        f"pair {areas[used]:.0%} of the time. The plain mean gap reaches {areas[L1]:.0%}, "
        f"correlation {areas[CORRELATION]:.0%} and chance 50%."
    )
    if areas.get(OVERLAP_ALONE, 0) > max(areas[OUTCOMES], 0.5) + CLEAR_LEAD:
        sentence += " Who took both modules says more here than their outcomes do."
    table = pd.DataFrame({"scoring": list(areas), "AUC": list(areas.values())})
    return Quality(sentence, table, curves.reset_index(drop=True))


@one_thread()
def feature_importance(trials: HeldOutModels, columns: Ints) -> pd.DataFrame:
    """The AUC lost on unseen modules when a feature is shuffled, and the feature's own AUC."""
    rng = np.random.default_rng(0)
    runs = [(model, _thinned(unseen, trials.known, rng)) for model, unseen in trials.run(columns)]
    rows = np.concatenate([unseen for _, unseen in runs])
    truth, features = trials.known[rows], trials.features[rows]
    ends = np.cumsum([len(unseen) for _, unseen in runs])[:-1]

    def area(table: Floats) -> float:
        parts = zip(runs, np.split(table, ends), strict=True)
        return auc(np.concatenate([model.similarity(part) for (model, _), part in parts]), truth)

    intact, found, described = area(features), [], list(FEATURES.values())
    for column in tracked(columns.tolist(), "Finding what the distance goes by"):
        shuffled = features.copy()
        shuffled[:, column] = rng.permutation(shuffled[:, column])
        alone = auc(features[:, column], truth)
        found.append((*described[column], intact - area(shuffled), max(alone, 1 - alone)))
    table = pd.DataFrame(found, columns=["feature", "family", "importance", "AUC alone"])
    return table.sort_values("importance", ascending=False, ignore_index=True)


def _thinned(rows: Ints, known: Bools, rng: np.random.Generator) -> Ints:
    """At most `WEIGHED_PAIRS` of the known pairs and of the others, which leaves an AUC fair."""
    sides = rows[known[rows]], rows[~known[rows]]
    return np.concatenate([rng.permutation(side)[:WEIGHED_PAIRS] for side in sides])


def auc(scores: Floats, truth: Bools) -> float:
    """The chance that a true row scores above a false one, with ties counting half."""
    from sklearn.metrics import roc_auc_score

    return float(roc_auc_score(truth, scores))


def _curve(name: str, scores: Floats, truth: Bools) -> pd.DataFrame:
    from sklearn.metrics import roc_curve

    false, true, _ = roc_curve(truth, scores, drop_intermediate=False)
    kept = np.unique(np.searchsorted(false + true, np.linspace(0, 2, CURVE_POINTS)))
    rates = {"false positive rate": false[kept], "true positive rate": true[kept]}
    return pd.DataFrame({"scoring": name, **rates})


def _unjudged(reason: str) -> Quality:
    rates = ["false positive rate", "true positive rate"]
    return Quality(
        reason, pd.DataFrame(columns=["scoring", "AUC"]), pd.DataFrame(columns=["scoring", *rates])
    )
