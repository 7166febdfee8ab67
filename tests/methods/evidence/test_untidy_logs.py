"""The default groups and their verdict, on logs with the troubles of real ones."""

import numpy as np
import pandas as pd
import pytest

from core import cluster
from core.findings.explain.cards import section
from core.findings.explain.misfits import far_from_groups
from core.model.finding import Card
from tests import logs, untidy
from tests.logs import quickly
from tests.shared import public


@pytest.mark.parametrize(("fault", "cause"), untidy.FAULTS.items())
def test_a_difference_in_recording_is_no_group_and_is_named(fault, cause):
    result = cluster(untidy.recorded(fault, people=30), max_k=4)
    assert result.sentence.startswith("No real groups") and cause in result.sentence


@pytest.mark.parametrize("fault", ["dates", "rows twice", "renamed"])
def test_a_named_distance_that_is_fooled_gets_no_verdict_for_it(fault):
    log = untidy.recorded(fault, people=30)
    result = cluster(log, distance="habits", method="spectral", k=2, max_k=3)
    assert result.verdict == "none" and "not in how they work" in result.evidence.flaws[2]


@pytest.mark.parametrize("fault", untidy.FAULTS)
def test_roles_are_found_under_a_difference_in_recording(fault):
    result = cluster(untidy.recorded(fault, teams=3, people=36), max_k=7)
    assert (result.verdict, result.k, result.ami("team")) == ("clear", 3, 1)


def test_a_team_that_joins_later_beside_another_is_real():
    log = logs.mix_teams(k=2, people=24, sessions=40)
    result = cluster(log[(log["team"] == "t0") | (log["time"] > "2024-01-25")], max_k=4)
    assert (result.verdict, result.k, result.ami("team")) == ("clear", 2, 1)


def test_teams_that_share_no_work_are_real_though_one_follows_the_other():
    log = logs.mix_teams(k=2, people=24)
    later = log["team"] == "t1"
    log.loc[later, "time"] += pd.Timedelta(days=30)
    log.loc[later, "activity"] += " of the second"
    result = cluster(log, max_k=4)
    assert (result.verdict, result.k, result.ami("team")) == ("clear", 2, 1)


def test_small_roles_are_groups_and_a_loner_is_an_outlier_everywhere():
    result = cluster(untidy.roles([60, 10, 4, 2], loners=1), max_k=7, label="team")
    assert result.sentence.startswith("Four clear groups and 1 outlier.")
    assert result.k == 4 and result.ami("team") == 1
    (loner,) = result.members.query("name == 'Outlier' and group.isna()")["id"]
    assert far_from_groups(result).iloc[0][["id", "group"]].tolist() == [loner, "Outlier"]
    assert any(isinstance(one, Card) and loner in one.points[0] for one in section(result))


def test_a_misfit_says_why():
    odd = logs.log_of(odd=[["audit"] * 9 + ["step 1"]] * 20)
    far = far_from_groups(quickly(pd.concat([logs.mix_teams(), odd])))
    assert far["why"].iloc[0].startswith("Does “audit”: 180 of the 180 times")


def test_the_sweep_goes_further_by_itself_unless_it_is_told_not_to():
    log = untidy.roles([5] * 25, activities=60)
    result = quickly(log, label="team")
    assert (result.k, result.ami("team")) == (25, 1)
    assert max(quickly(log, max_k=20).sweep.partitions) == 20
    assert max(quickly(logs.one_cloud(100)).sweep.partitions) == 20


def test_light_users_are_placed_and_do_not_spoil_the_verdict():
    result = cluster(untidy.roles([20, 15, 10], seed=3, light=0.3), max_k=5)
    assert (result.verdict, result.k, result.ami("team")) == ("clear", 3, 1)
    assert any("for little data" in note for note in result.notes)
    assert result.members["confidence"].notna().all()


def test_with_few_activities_the_main_work_decides():
    mixes = [[0.86, 0.1, 0.02, 0.02]] * 4 + [[0.01, 0.8, 0.1, 0.09], [0.02, 0.95, 0.02, 0.01]] * 8
    log = logs.walk(logs.mixing(mixes), np.random.default_rng(0), teams=[0] * 4 + [1] * 16)
    result = quickly(log, k=2)
    assert result.ami("team") == 1 and any("shares" in note for note in result.notes)


@pytest.mark.parametrize("pseudonyms", [False, True])
def test_rows_that_name_nobody_are_given_as_a_cause(pseudonyms):
    log = logs.walk(logs.mixing([[0.4, 0.2, 0.2, 0.2]] * 24), np.random.default_rng(0))
    hidden = (log["user"] < "p0008") & (log["activity"] == "step 0")
    result = quickly(log.assign(user=log["user"].mask(hidden)), k=2, pseudonyms=pseudonyms)
    assert f"lacks “step 0”, of which {hidden.sum()} rows name nobody" in result.sentence
    assert "nobody" not in quickly(log[~hidden], k=2).sentence


def test_a_few_modules_in_two_plain_blocks_are_not_called_unreal():
    rng = np.random.default_rng(0)
    marks = rng.normal(5, 1, (60, 2)).repeat(3, axis=1) + rng.normal(0, 0.2, (60, 6))
    table = pd.DataFrame(marks.round(1), columns=[f"Test {n}" for n in range(6)])
    result = cluster(table.assign(Student=[f"s{n}" for n in range(60)]).iloc[:, ::-1])
    assert result.sentence.startswith(("Two clear groups", "Too few modules to tell"))


def test_one_more_small_group_under_dbscan_leaves_the_verdict():
    file = public("roles/bpic2012.xes.gz")
    result = cluster(file, distance="habits", method="dbscan", min_size=3)
    assert (result.k, result.verdict) == (5, "clear")
