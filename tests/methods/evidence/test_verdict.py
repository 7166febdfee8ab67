from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from core import Settings, cluster
from core.methods.clustering.gaps import widest_split
from core.methods.evidence import checks
from core.methods.evidence.stability import adjusted_rand
from core.pipeline.dataset import Dataset
from tests import logs


@pytest.mark.parametrize("simulate", [logs.mix_teams, logs.order_teams])
@pytest.mark.parametrize("k", [2, 3, 5])
def test_planted_teams_are_clear_at_the_right_k(simulate, k):
    result = cluster(simulate(k, seed=k), max_k=8)
    assert (result.verdict, result.k) == ("clear", k)
    assert result.ami("team") == pytest.approx(1)
    assert result.members["confidence"].min() > 0.8


@pytest.mark.parametrize("simulate", [logs.unequal_volumes, logs.one_cloud, logs.continuum])
@pytest.mark.parametrize("seed", range(3))
def test_no_k_is_clear_without_teams(simulate, seed):
    assert "clear" not in cluster(simulate(seed=seed), max_k=8).evidence.levels.values()


def test_a_continuum_that_is_cut_in_the_same_place_every_time_is_not_clear():
    evidence = cluster(logs.continuum(200, sessions=100), distance="l1", max_k=4).evidence
    assert evidence.passes.loc[2, ["shuffled", "stability", "gap"]].tolist() == [True, True, False]


def test_a_distance_blind_to_order_finds_no_teams_that_differ_only_in_order():
    result = cluster(logs.order_teams(), distance="l1", max_k=8)
    assert result.verdict == "none" and result.sentence.startswith("No real groups")


def test_a_chosen_k_is_judged_too(teams):
    dataset, settings = Dataset(teams), Settings(max_k=8)
    assert dataset.result(settings).verdict == "unchecked"
    assert dataset.result(settings, check=True).sentence.startswith("Three clear groups.")
    chosen = dataset.result(replace(settings, k=7))
    assert chosen.verdict in ("weak", "none") and "best for three" in chosen.sentence


def test_a_small_team_in_two_plain_halves_is_clear():
    log = logs.log_of(**{f"p{number}": [("ab", "cd")[number % 2] * 3] * 10 for number in range(8)})
    assert cluster(log).sentence.startswith("Two clear groups.")


def test_an_outlier_is_no_group():
    odd = logs.log_of(odd=["xyz" * 4] * 20)
    result = cluster(pd.concat([logs.mix_teams(k=1), odd]), method="average", k=2, max_k=4)
    assert result.verdict == "none" and "only set a few people aside" in result.sentence


def test_someone_between_two_teams_has_low_confidence_and_the_other_as_runner_up():
    rng = np.random.default_rng(0)
    one, other = [0.4, 0.4, 0.1, 0.1], [0.1, 0.1, 0.4, 0.4]
    log = logs.walk(logs.mixing([one] * 12 + [other] * 12 + [[0.25] * 4]), rng)
    members = cluster(log, distance="l1", k=2, max_k=3).members
    assert members.set_index("id")["confidence"].idxmin() == "p0024"
    assert (members["runner-up"] == 3 - members["group"]).all()


def test_people_with_one_long_session_each_can_be_judged(teams):
    assert cluster(teams.assign(session="only"), session="session", max_k=6).verdict == "clear"


def test_many_people_are_sampled_with_a_note(monkeypatch):
    monkeypatch.setattr(checks, "MAX_ITEMS", 30)
    result = cluster(logs.mix_teams(people=60), max_k=6)
    assert (result.verdict, result.k, result.members["confidence"].count()) == ("clear", 3, 30)
    assert any("30 people drawn at random" in note for note in result.notes)


@pytest.mark.parametrize("method", ["ward", "kmedoids", "dbscan", "hdbscan"])
@pytest.mark.parametrize("third", ["ab", "cd"])
def test_tiny_logs_get_a_verdict_without_nan(method, third):
    result = cluster(logs.log_of(ann=["ab"], bob=["ab"], cy=[third]), method=method)
    assert result.verdict == "none" and np.isfinite(result.evidence.scores).all(axis=None)


@pytest.mark.parametrize("size", [6, 20, 60])
def test_few_even_spreads_have_a_gap(size):
    spreads = np.sort(np.random.default_rng(0).random((300, size)))
    assert np.mean([widest_split(points)[1] >= 1 for points in spreads]) < 0.03


def test_adjusted_rand_is_scikit_learns():
    for first, second in np.random.default_rng(0).integers(4, size=(20, 2, 25)):
        assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))


def test_without_real_groups_the_suggested_ones_stay_few():
    result = cluster(logs.one_cloud(seed=0))
    assert result.verdict == "none" and result.k**2 <= len(result.groups)


def test_a_tiny_team_is_not_said_to_have_no_groups():
    teams = (logs.mix_teams(3, 9, seed, activities=5, sessions=4) for seed in range(8))
    missed = [result.sentence for result in map(cluster, teams) if result.verdict == "none"]
    assert missed and all(sentence.startswith("Too few people to tell") for sentence in missed)
