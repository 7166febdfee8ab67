import json

import numpy as np
import pandas as pd
import pytest

from core import InputError, changes, cluster
from core.cli import main
from core.findings.changes.finding import before_and_after
from core.findings.explain.finding import doubtful_labels
from core.model.finding import Listing
from core.pipeline.examples.team import simulate_team
from tests import logs, untidy


@pytest.fixture(scope="module")
def log():
    """Person n is in team n % 3, and works daily from 1 January 2024."""
    return logs.mix_teams(people=24, sessions=90)


def found(log, **options):
    return changes(log, quick=True, k=3, **options)


def day(log):
    return (log["time"] - pd.Timestamp("2024-01-01")).dt.days


def working_like(log, person, other, first, last=999):
    during = day(log).between(first, last)
    borrowed = log[during & (log["user"] == other)].assign(user=person)
    return pd.concat([log[~during | (log["user"] != person)], borrowed])


def group_of(result, person):
    return result.groups.members.set_index("id")["group"][person]


def test_a_move_has_its_date_groups_and_labels(log):
    result = found(working_like(log, "p0000", "p0001", 60), label="team")
    ((who, date, old, new, earliest, latest, *_, labels, sentence),) = result.moves.to_numpy()
    assert (who, date, labels) == ("p0000", "2024-03-01", "team: t0 → t1")
    assert (old, new) == (group_of(result, "p0003"), group_of(result, "p0001"))
    assert earliest <= date <= latest and "until about 1 March 2024" in sentence
    assert result.shifts.empty and result.joined.empty and result.left.empty


def test_a_return_is_two_moves(log):
    moves = found(working_like(log, "p0000", "p0001", 30, 59)).moves
    assert moves["date"].tolist() == ["2024-01-31", "2024-03-01"]
    assert moves["from"].tolist() == moves["to"].tolist()[::-1]


def test_work_like_nobody_elses_is_a_change_of_habits(log):
    own = (log["user"] == "p0000") & (day(log) >= 45)
    (move,) = found(log.assign(activity=log["activity"].mask(own, "audit"))).moves.to_dict(
        "records"
    )
    assert "more “audit”" in move["sentence"] and move["date"] == "2024-02-15"


def test_holidays_and_a_gap_are_nothing(log):
    away = (log["user"] < "p0006") & day(log).between(66, 90) | day(log).between(20, 45)
    result = found(log[~away])
    assert result.moves.empty and result.shifts.empty and result.left.empty


@pytest.mark.parametrize("seed", range(3))
def test_steady_people_do_not_move(seed):
    result = changes(untidy.roles([20, 8, 3], seed, light=0.2), quick=True)
    assert result.moves.empty and result.shifts.empty


@pytest.mark.parametrize("teams", [["t0", "t1", "t2"], ["t1"]])
def test_a_new_way_for_many_is_one_shift_and_no_move(log, teams):
    new = log["team"].isin(teams) & (day(log) >= 50) & (np.arange(len(log)) % 2 == 0)
    result = found(log.assign(activity=log["activity"].mask(new, "sign")))
    assert result.moves.empty and result.shifts["date"].tolist() == ["2024-02-20"]
    assert "“sign” went from 0%" in result.shifts["sentence"][0]


def test_a_renaming_is_told_once_and_hides_no_move(log):
    old = log["activity"].mode()[0]
    log = working_like(log, "p0000", "p0001", 25)
    renamed = log["activity"].mask((log["activity"] == old) & (day(log) >= 50), "new")
    result = found(log.assign(activity=renamed))
    assert result.moves[["id", "date"]].values.tolist() == [["p0000", "2024-01-26"]]
    assert result.shifts["sentence"].tolist() == [
        f"About 20 February 2024, it seems that “{old}” became “new”."
    ]


def test_who_joined_and_left(log):
    absent = (log["user"] == "p0000") & (day(log) < 40) | (log["user"] == "p0001") & (day(log) > 40)
    result = found(log[~absent])
    assert result.joined.values.tolist() == [["p0000", "2024-02-10"]]
    assert result.left.values.tolist() == [["p0001", "2024-02-10"]]
    assert result.groups.members.set_index("id")["first"]["p0000"] == "2024-02-10"


def test_before_and_after_lists_only_what_changed(log):
    def tables(log):
        blocks = before_and_after(found(log, at="2024-02-15"))
        return {one.title: one.rows for one in blocks if isinstance(one, Listing)}

    assert all(table.empty for table in tables(log).values())
    closers = log[
        (log["user"] == "p0000") & (day(log) < 45) | (log["user"] == "p0001") & (day(log) >= 45)
    ]
    extra = [
        closers.drop_duplicates("time").assign(activity="close"),
        log[day(log) >= 45][::9].assign(activity="sign"),
    ]
    changed = tables(pd.concat([log, *extra]))
    assert changed["Activities"]["name"].iloc[0] == "sign"
    assert changed["Dependence"].values.tolist() == [["close", "Rests on p0000", "Rests on p0001"]]
    with pytest.raises(InputError, match="parts nothing"):
        found(log, at="2031-01-01")


def test_misfits_says_when_a_label_may_be_out_of_date(log):
    moved = working_like(log, "p0000", "p0001", 15)
    result = cluster(
        moved.assign(team=moved["team"].mask(moved["user"] == "p0000", "t0")), quick=True, k=3
    )
    assert "changed about 2024-01-16" in doubtful_labels(result, "team")[1].rows["why"].iloc[0]


@pytest.mark.parametrize(("timed", "reason"), [(False, "no times"), (True, "covers 5 days")])
def test_a_log_that_cannot_show_changes_says_so(log, timed, reason, tmp_path, capsys):
    log = log[day(log) < 5]
    log = log if timed else log.assign(session=day(log)).drop(columns="time")
    log.to_csv(path := tmp_path / "log.csv", index=False)
    assert main(["changes", str(path), "--json", "--quick"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert reason in data["sentence"] and data["moves"] == data["shifts"] == data["left"] == []


def test_the_example_has_a_promotion_and_a_change_of_tools():
    result = changes(simulate_team(), quick=True)
    assert result.moves["labels"].str.startswith("manager: no → yes").tolist() == [True]
    assert result.shifts["sentence"].str.contains("“update” became “pull”").tolist() == [True]
