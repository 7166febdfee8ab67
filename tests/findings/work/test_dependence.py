import json

import numpy as np
import pandas as pd
import pytest

from core import InputError, work
from core.cli import main
from core.pipeline.examples.team import KEY_STEP, simulate_team
from tests import logs

START = pd.Timestamp("2022-01-01")


def done(person, activity, first, last, every=5):
    days = START + pd.to_timedelta(range(first, last, every), "D")
    return pd.DataFrame({"user": person, "activity": activity, "time": days})


@pytest.fixture(scope="module")
def log():
    """Three years. Everyone files."""
    return pd.concat(
        [
            *(done(person, "file", 0, 1095) for person in ("ann", "bob", "cy", "dee")),
            done("eve", "close", 0, 600, 2),
            done("ann", "close", 600, 1095),
            done("bob", "audit", 0, 1095),
            done("cy", "audit", 900, 1000, 40),
            done("dee", "audit", 0, 500, 2),
            done("cy", "fax", 0, 800),
            done("cy", "party", 1000, 1002, 1),
            done("backup-bot", "back up", 0, 1095, 1),
            done("backup-bot", "audit", 1000, 1095, 20),
        ]
    )


def test_each_activity_gets_its_state(log):
    states = work(log, quick=True).dependence.set_index("name")["state"].to_dict()
    assert states == {
        "audit": "Rests on one person",
        "close": "Rests on one person",
        "file": "Shared",
        "back up": "Automatic",
        "party": "Too rare to judge",
        "fax": "No longer done",
    }


def test_cover_is_recent_and_human_and_a_takeover_is_told(log):
    table = work(log, quick=True).dependence.set_index("name")
    assert table["best cover"]["audit"] == "cy" and pd.isna(table["best cover"]["close"])
    assert table["took over"].dropna().to_dict() == {"close": "from eve about 24 August 2023"}


def test_shares_halve_with_every_half_year(log):
    audits = log[log["activity"] == "audit"]
    weights = 0.5 ** ((log["time"].max() - audits["time"]).dt.days / 183)
    expected = (weights / weights.sum()).groupby(audits["user"]).sum().sort_values(ascending=False)
    people = work(log, quick=True).people.query("name == 'audit'")
    assert people["id"].tolist() == expected.index.tolist()
    assert np.allclose(people["share"], expected, atol=0.002)


def test_who_is_away_takes_their_cover_with_them(log):
    assert work(log, quick=True, without="bob").away["best cover"].tolist()[0] == "cy"
    both = work(log, quick=True, without=["bob", "cy"]).away
    assert both.iloc[0][["name", "best cover"]].tolist() == ["audit", "Nobody"]
    with pytest.raises(InputError, match="nobody called 'zed'"):
        work(log, quick=True, without="zed")


def test_the_backtest_prefers_recent_work_where_people_change():
    parts = [done(f"old{n}", f"task {n}", 0, 500, 1) for n in range(6)]
    parts += [done(f"new{n}", f"task {n}", 500, 1095) for n in range(6)]
    test = work(pd.concat(parts), quick=True).backtest
    assert (test.tested, test.first, test.first_by_count) == (6, 1, 0)


@pytest.mark.parametrize("people", [1, 2, 5])
@pytest.mark.parametrize("timed", [True, False])
def test_tiny_logs_and_those_without_times_get_an_answer(people, timed, tmp_path, capsys):
    log = logs.log_of(**{f"p{n}": ["abab" + "c" * (n == 0)] * 6 for n in range(people)})
    log = log if timed else log.assign(session=log.pop("time").dt.day)
    log.to_csv(path := tmp_path / "log.csv", index=False)
    assert main(["work", str(path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    first = next(row for row in found["work"] if row["name"] == "c")
    assert first["at_risk"] and found["handovers"] == []
    assert first["people"][0].items() >= {"id": "p0", "share": 1}.items()
    assert first["people"][0]["last"] == ("2024-01-06" if timed else None)
    assert main(["work", str(path)]) == 0 and "take a column of cases" in capsys.readouterr().out


def test_the_example_has_a_key_person_and_someone_with_two_jobs():
    found = work(simulate_team(), max_k=8)
    assert found.dependence.set_index("name")["state"][KEY_STEP] == "Rests on one person"
    assert sorted(found.two_jobs[["id", "when"]].values.tolist()) == [
        ["dev-01", "Side by side"],
        ["dev-03", "One after the other"],
    ]
    assert found.teams.verdict == "clear" and found.teams.ami("squad") > 0.95
    assert "Hand-overs between groups" in found.report()


@pytest.mark.parametrize("spanning", [0, 1, 4])
def test_two_jobs_are_found_and_noise_is_not(spanning):
    calls, cases = np.array([0.6, 0.3, 0.05, 0.05]), np.array([0.05, 0.05, 0.5, 0.4])
    mixes = [0.6 * calls + 0.4 * cases] * spanning + [calls] * 15 + [cases] * 15
    sessions = [30] * spanning + [3, 30, 8] * 10
    found = work(logs.walk(logs.mixing(mixes), np.random.default_rng(0), sessions), max_k=4)
    assert sorted(found.two_jobs["id"]) == [f"p{n:04}" for n in range(spanning)]
    assert np.allclose(found.mixes.table.iloc[:, 1:].sum(axis=1), 1)
