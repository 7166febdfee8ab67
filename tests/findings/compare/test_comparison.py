import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import DBSCAN
from sklearn.metrics import precision_recall_fscore_support

from core import InputError, cluster, compare
from core.api import prepare
from core.cli import main
from core.findings.compare import comparison
from core.findings.compare.comparison import compare_some, stages
from core.findings.compare.labels import label_scores
from core.findings.compare.trials import Setup
from core.methods.evidence.labels import merged_label
from core.methods.evidence.stability import adjusted_rand
from tests.logs import log_of, mix_teams, mixing, order_teams, walk


def records(table):
    return json.loads(table.to_json(orient="records"))


def quickly(log, against, **options):
    dataset, settings = prepare(log, None, options)
    return compare_some(Setup(dataset, settings, against), stages(dataset.items(settings))[0])


@pytest.fixture(scope="module")
def ordered():
    return quickly(order_teams(people=18), "team")


def test_precision_and_recall_by_hand():
    label = pd.Series([*"aaab", *"bbc", "a", None])
    scores = label_scores(np.array([0, 0, 0, 0, 1, 1, 1, -1, 1]), label).set_index("label")
    assert scores["precision"].tolist() == pytest.approx([3 / 4, 2 / 3, np.nan], nan_ok=True)
    assert scores["recall"].tolist() == pytest.approx([3 / 4, 2 / 3, 0])


def test_precision_and_recall_match_scikit_learn():
    rng = np.random.default_rng(0)
    groups, label = rng.integers(6, size=900), pd.Series(rng.choice([*"abc"], 900))
    guess = label.groupby(groups).transform(lambda own: own.mode().item())
    precision, recall, *_ = precision_recall_fscore_support(label, guess, zero_division=np.nan)
    scores = label_scores(groups, label).sort_values("label")
    assert np.allclose(scores[["precision", "recall"]].T, [precision, recall], equal_nan=True)


def test_merges_that_overlap_join():
    label = merged_label(pd.Series([*"abcd", None]), [("a", "b"), ("c", "b", "zz")])
    assert label.fillna("").tolist() == [*["a + b + c"] * 3, "d", ""]


def test_only_distances_of_order_see_teams_that_differ_in_order(ordered):
    best = ordered.ranking.groupby("distance")["AMI"].max()
    assert best["habits"] == pytest.approx(1) and best["l1"] < 0.5
    assert "led by “Ways of working”" in ordered.sentence and "good: “Habits”" in ordered.sentence
    assert ordered.agreement.loc["l1", "correlation"] > ordered.agreement.loc["l1", "habits"]


def test_a_rows_settings_give_its_groups(ordered):
    log = order_teams(people=18)
    for trial in ordered.trials:
        result = cluster(log, quick=True, **trial.choices)
        assert result.ami("team") == pytest.approx(trial.scores["AMI"], abs=1e-9)
        assert not trial.splits or adjusted_rand(result.groups, trial.groups) == pytest.approx(1)


def test_the_dbscan_grid_matches_scikit_learn(ordered):
    matrix = ordered.setup.space(ordered.trials[0].distance).matrix
    for run in records(ordered.dbscan()):
        model = DBSCAN(run["radius"], min_samples=run["smallest group"], metric="precomputed")
        groups = model.fit_predict(matrix)
        assert (run["groups"], run["in no group"]) == pytest.approx(
            (groups.max() + 1, (groups < 0).mean())
        )


def test_a_label_unrelated_to_the_work_beats_no_chance(teams):
    found = quickly(teams.assign(team=(teams["user"] < "p0018").map(str)), "team")
    assert found.sentence.startswith("No distance matches")
    assert not found.ranking["beats chance"].any()


def test_without_labels_it_ranks_by_stability():
    found = quickly(order_teams(people=18), None, max_k=5)
    assert found.sentence.startswith("2 distances give stable groups, led by “Ways of working”")
    trial = next(t for t in found.trials if (t.distance.key, t.method) == ("l1", "ward"))
    settings = replace(found.setup.settings, method="ward")
    evidence = found.setup.dataset.result(replace(settings, **trial.choices), check=True).evidence
    assert trial.scores["stability"] == pytest.approx(
        evidence.scores["stability"][trial.k], abs=0.1
    )


def test_one_behaviour_has_no_stable_groups():
    same = walk(mixing(np.full((16, 6), 1 / 6)), np.random.default_rng(0))
    assert quickly(same, None, max_k=4).sentence.startswith("No distance")


def test_the_slowest_distance_waits_for_a_request(ordered, monkeypatch):
    monkeypatch.setattr(comparison, "MANY_ITEMS", 10)
    monkeypatch.setattr("core.methods.distance.MANY_ITEMS", 10)
    usual, asked = (stages(ordered.setup.items, slow=slow)[-1] for slow in (False, True))
    assert [distance.key for distance in asked if distance not in usual] == ["ged"]


def test_three_identical_people():
    assert compare(log_of(a=["ab"], b=["ab"], c=["ab"])).answer[0] == "No distance finds groups"


def test_bad_labels_are_explained(teams):
    with pytest.raises(InputError, match="Usable labels: team"):
        compare(teams, against="rank")
    with pytest.raises(InputError, match="one value"):
        compare(teams, merged_labels=[["t0", "t1", "t2"]])


def test_the_command_line_gives_pythons_tables(tmp_path, capsys):
    path = tmp_path / "log.csv"
    mix_teams(people=9, sessions=4).to_csv(path, index=False)
    assert main(["compare", str(path), "--json", "--merge", "t0", "t1"]) == 0
    printed, found = (
        json.loads(capsys.readouterr().out),
        compare(path, merged_labels=[["t0", "t1"]]),
    )
    assert printed["ranking"] == records(found.ranking) and len(printed["ranking"]) == 81
    assert printed["curves"] == records(found.curves)
    assert [row["label"] for row in printed["per_merged_label"]] == ["t0 + t1", "t2"]


def test_curves_name_the_default_method_where_the_chosen_one_has_no_k(teams):
    assert set(quickly(teams, "team", method="dbscan").curves["method"]) == {"auto"}


@pytest.mark.parametrize("against", ["team", ""])
def test_every_row_is_what_its_settings_give_on_groups(against):
    log = mix_teams(people=15, activities=5, sessions=3)
    merges = {"merged_labels": [("t0", "t2")], "max_k": 6}
    found = compare(log, against=against, **merges)
    dataset, settings = prepare(log, None, merges)
    assert len(found.trials) == 81
    for trial in found.trials:
        result = dataset.result(replace(settings, **trial.choices))
        assert (pd.factorize(result.groups)[0] == pd.factorize(trial.groups)[0]).all(), (
            trial.choices
        )
        assert not against or result.ami("team") == pytest.approx(trial.scores["AMI"])
