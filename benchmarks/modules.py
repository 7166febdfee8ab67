"""Modules: the AUC on public data, and time and memory at the module study's size.

python -m benchmarks.modules [quality] [scale]
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.inputs import STUDY_MODULES, university
from benchmarks.measuring import python
from core.api import prepare
from core.findings.similarity.quality import BOTH, OUTCOMES, auc
from core.findings.similarity.similarity import Similarity
from core.kinds.modules.graph import Graph
from core.model.settings import Settings
from tests.shared import DATA

KNOWN_SHARE = 0.3
DRAWS = 20
TARGETS = {BOTH: 0.86, OUTCOMES: 0.84}
MOST_GB = 2

BASELINE = """
import sys, numpy as np, pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
grades, known = pd.read_csv(sys.argv[1]), pd.read_csv(sys.argv[2])
grades["m"], ids = pd.factorize(grades["course"], sort=True)
grades["t"] = pd.factorize(grades["student"])[0]
both = grades[["m", "t", "grade"]].merge(grades[["m", "t", "grade"]], on="t")
both = both[both.m_x < both.m_y]
x, y = both.grade_x, both.grade_y
both = both.assign(l1=(x - y).abs(), xx=x * x, yy=y * y, xy=x * y, same=x == y)
grouped = both.drop(columns="t").groupby(["m_x", "m_y"])
pairs = grouped.mean()[grouped.size() >= 10]
similar = pairs.index.isin(list(zip(ids.get_indexer(known.a), ids.get_indexer(known.b))))
model = HistGradientBoostingClassifier(random_state=0).fit(pairs, similar)
a, b = (ids[pairs.index.get_level_values(side)] for side in (0, 1))
distance = 1 - model.predict_proba(pairs)[:, 1]
pd.DataFrame({"a": a, "b": b, "distance": distance}).to_csv(sys.argv[3], index=False)
"""


def unseen_auc(outcomes, kinds) -> pd.Series:
    """Mean AUC of all same-kind pairs among unseen modules, when only some are known."""
    plain = Graph.of(outcomes, np.zeros((0, 2), int), Settings.min_shared)
    pairs = plain.pairs
    same = kinds[pairs.a] == kinds[pairs.b]
    print(f"  {pairs.modules:,} modules, {len(pairs):,} comparable pairs, {same.sum():,} alike")
    draws = []
    for seed in range(DRAWS):
        rows = np.random.default_rng(seed).permutation(np.flatnonzero(same))
        known = np.column_stack([pairs.a, pairs.b])[rows[: round(KNOWN_SHARE * len(rows))]]
        graph = Graph.of(outcomes, known, Settings.min_shared)
        found, study = (Similarity(graph, Settings(features=which)) for which in ("all", "study"))
        learners = {"The study's features": study.learners[OUTCOMES], **found.learners}
        scores = found.trials.scores(learners)
        draws.append({name: auc(scores[name].to_numpy(), same[scores.index]) for name in scores})
    table = pd.DataFrame(draws)
    for name in table:
        print(f"  {name:<22} {table[name].mean():.3f} ± {table[name].std():.3f}")
    return table.mean()


def quality() -> bool:
    def outcomes_in(name, **columns):
        dataset, settings = prepare(DATA / "modules" / name, None, columns)
        return dataset.items(settings).outcomes

    print("oulad-scores")
    oulad = outcomes_in(
        "oulad-scores.csv.gz", module="id_assessment", token="id_student", outcome="score"
    )
    kinds = pd.read_csv(DATA / "modules" / "oulad-assessments.csv", dtype=str, index_col=0)["kind"]
    found = unseen_auc(oulad, kinds[list(oulad.modules)].to_numpy())
    print("college-grades")
    college = outcomes_in(
        "college-grades.csv", module=("dept", "level"), token="sid", outcome="grade"
    )
    unseen_auc(college, college.attributes["dept"].to_numpy())
    return all(found[name] >= target for name, target in TARGETS.items())


def scale() -> bool:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        grades, known = university(folder)
        command = ["-m", "core.cli", "cluster", grades, "--similar", known, "--quick", "--json"]
        ours = python(*command, "--distances", folder / "ours.csv", output=folder / "groups.json")
        theirs = python("-c", BASELINE, grades, known, folder / "theirs.csv")
        answer = json.loads((folder / "groups.json").read_text())
        pairs = [len(pd.read_csv(folder / file)) for file in ("ours.csv", "theirs.csv")]
    grouped = sum(item["group"] is not None for item in answer["items"])
    print(f"{grouped:,} of {STUDY_MODULES:,} modules in {answer['k']:,} groups; pairs: {pairs}")
    for who, (seconds, memory) in {"logkin": ours, "self-join": theirs}.items():
        print(f"  {who:<10} {seconds:5.1f} s {memory:5.1f} GB")
    print(f"  {theirs[0] / ours[0]:.1f} times as fast")
    complete = grouped == STUDY_MODULES and pairs[0] == pairs[1]
    return complete and ours[1] <= MOST_GB and 2 * ours[0] <= theirs[0]


if __name__ == "__main__":
    parts = {"quality": quality, "scale": scale}
    missed = [name for name in sys.argv[1:] or parts if not parts[name]()]
    sys.exit(f"Missed the targets of: {', '.join(missed)}." if missed else 0)
