from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import core
from core.findings.similarity.finding import oddest
from core.findings.similarity.quality import BOTH, OUTCOMES, OVERLAP_ALONE, auc
from core.findings.similarity.similarity import similarity
from core.findings.similarity.triangles import triangles
from core.kinds.modules import learning
from core.model.settings import Settings
from tests.kinds.modules.tables import chains, grades, modules


def learn(grid, known, **settings):
    return similarity(modules(grid, known), Settings(**settings))


@pytest.fixture(scope="module")
def college():
    return learn(grades(15, 3), chains(15, 3))


def test_it_learns_from_outcomes_where_overlap_says_nothing(college):
    areas = college.quality.auc.set_index("scoring")["AUC"]
    assert min(areas[OUTCOMES], areas[BOTH]) > 0.85
    assert 0.3 < areas[OVERLAP_ALONE] < 0.7
    assert college.importance["family"].iloc[0] != "Overlap"
    for _, curve in college.quality.curves.groupby("scoring"):
        assert curve.iloc[[0, -1], 1:].to_numpy().tolist() == [[0, 0], [1, 1]]


def test_it_learns_nothing_from_arbitrary_pairs():
    found = learn(grades(30, 3, talent=0), chains(30, 3))
    assert found.quality.auc["AUC"].between(0.35, 0.65).all()
    assert "Who took" not in found.quality.sentence


def test_no_model_trains_on_a_module_that_it_is_tested_on(college, monkeypatch):
    pairs, trained, train = college.graph.pairs, [], learning.train

    def spy(features, known, others, columns):
        trained.append(np.concatenate([known, others]))
        return train(features, known, others, columns)

    monkeypatch.setattr(learning, "train", spy)
    tested = [rows for _, rows in replace(college.trials).run(college.learners[OUTCOMES])]
    for seen, unseen in zip(trained, tested, strict=True):
        assert not {*pairs.a[seen], *pairs.b[seen]} & {*pairs.a[unseen], *pairs.b[unseen]}
    assert set(np.flatnonzero(college.graph.known)) <= set(np.concatenate(tested))


def test_auc_matches_scikit_learn_with_ties():
    rng = np.random.default_rng(0)
    truth = rng.random(200) < 0.3
    scores = rng.integers(5, size=200) + truth
    assert auc(scores, truth) == pytest.approx(roc_auc_score(truth, scores))


@pytest.mark.parametrize("known", [[], [(0, 1)], chains(1, 15)])
def test_too_few_known_pairs_are_not_judged(known):
    found = learn(grades(), known)
    assert "too few known pairs" in found.quality.sentence
    assert not found.quality.judged and found.importance.empty
    assert len(found.nearest("m000")) == 10
    assert found.anomalies.empty == (len(known) < 2)


def test_the_studys_features_leave_ours_out():
    found = learn(grades(), chains(), features="study")
    assert set(found.importance["family"]) == {"The study's"}


def test_nearest_and_likely_pairs_are_of_the_same_subject(college):
    assert set(college.nearest("m004", 2)["module"]) == {"m003", "m005"}
    likely = college.likely_pairs(10)
    assert [int(b[1:]) - int(a[1:]) for a, b in likely[["a", "b"]].to_numpy()] == [2] * 10
    shared = college.pairs.iloc[0]["in common"]
    assert college.shared_outcomes("m000", "m001")["count"].sum() == shared


@pytest.mark.parametrize("each", [2, 5])
@pytest.mark.parametrize("victim", [6, 7, 13])
def test_a_corrupted_module_comes_first(victim, each):
    grid = grades(8, each)
    grid[victim] = np.random.default_rng(0).permutation(grid[victim])
    top = learn(grid, chains(8, each)).anomalies.iloc[0]
    assert top["module"] == f"m{victim:03}"
    assert top["correlation"] < 0.3 < top["usual correlation"]


def test_the_triangle_share_counts_ordered_comparable_triples():
    pairs = modules(grades(4, 4, 16)).graph.pairs
    distances = np.random.default_rng(0).random(len(pairs))
    d = dict(zip(map(frozenset, zip(pairs.a, pairs.b, strict=True)), distances, strict=True))
    holds = [
        d[frozenset((a, b))] + d[frozenset((b, c))] >= d[frozenset((a, c))]
        for a, b, c in permutations(range(16), 3)
        if all(frozenset(pair) in d for pair in combinations((a, b, c), 2))
    ]
    exact, sampled = triangles(pairs, distances), triangles(pairs, distances, most=100)
    assert len(pairs) < 120 and exact.interval is None
    assert (exact.counted * 6, exact.share) == (len(holds), pytest.approx(np.mean(holds)))
    assert sampled.interval[0] < exact.share < sampled.interval[1]


@pytest.mark.parametrize(
    ("header", "takers"), [("id_student", "students"), ("Build", "builds"), ("x", "participants")]
)
def test_tokens_go_by_the_name_of_their_column(header, takers):
    rows = [(m, t, (t * m) % 7) for m in range(1, 5) for t in range(12)]
    table = pd.DataFrame(rows, columns=["course", header, "grade"])
    assert takers.capitalize() in core.inspect(table, token=header).figures
    assert takers in core.cluster(table, token=header, quick=True).members


def test_no_module_is_called_odd_when_none_is(college):
    assert len(college.anomalies) and oddest(college).startswith("No module stands out")
