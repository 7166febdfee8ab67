import numpy as np
import pandas as pd
import pytest

from core.api import prepare
from core.findings.explain.misfits import check_label, far_from_groups, second_opinions
from core.kinds.people.automatic import automatic_accounts
from core.pipeline.examples.team import simulate_team
from tests.findings.explain.grouped import cluster
from tests.logs import log_of
from tests.shared import public


def test_a_stranger_is_the_farthest_from_every_group(teams):
    log = pd.concat([teams, log_of(stranger=["xyz"] * 20)])
    assert far_from_groups(cluster(log, k=3))["id"].iloc[0] == "stranger"
    assert far_from_groups(cluster(teams, k=3)).empty


def test_a_wrong_and_a_missing_label_get_the_true_one(teams):
    log = teams.copy()
    log.loc[log["user"] == "p0000", "team"] = "t1"
    log.loc[log["user"] == "p0002", "team"] = None
    dataset, settings = prepare(log, None, {})
    result = dataset.result(settings)
    opinions = second_opinions(dataset, result, "team", trees=False)
    table = check_label(result, "team", opinions).table
    assert table[["id", "finding", "likely label", "distances that agree"]].to_numpy().tolist() == [
        ["p0000", "Neighbours differ", "t0", "4 of 4"],
        ["p0002", "No label", "t2", "4 of 4"],
    ]


@pytest.mark.parametrize("seed", range(5))
def test_a_random_label_singles_out_nobody(teams, seed):
    drawn = np.random.default_rng(seed).choice(["x", "y", "z"], 36)
    log = teams.assign(team=drawn[pd.factorize(teams["user"])[0]])
    check = check_label(cluster(log), "team")
    assert check.table.empty and "does not follow behaviour" in check.summary


def flagged(data, **options):
    dataset, settings = prepare(data, None, options)
    return automatic_accounts(dataset.items(settings))["id"].tolist()


@pytest.fixture(scope="module")
def team():
    return simulate_team()


def test_the_examples_bot_is_the_only_automatic_account(team):
    assert flagged(team) == ["ci-bot"]


def test_coarse_times_flag_no_person(team):
    day = team["time"].dt.floor("D")
    session_start = team.groupby(["user", day])["time"].transform("first")
    assert flagged(team.assign(time=day)) == ["ci-bot"]
    assert flagged(team.assign(time=session_start)) == ["ci-bot"]


def test_without_times_volume_and_repetition_remain(team):
    log = team.assign(session=team["time"].dt.day_of_year).drop(columns="time")
    assert flagged(pd.concat([log, *[log[log["user"] == "ci-bot"]] * 2])) == ["ci-bot"]


def test_resource_112_of_bpic2012():
    assert flagged(public("roles/bpic2012.xes.gz")) == ["112"]
