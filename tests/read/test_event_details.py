"""An event keeps its case, its end, its area and its labels at that time."""

import numpy as np
import pandas as pd
import pytest

import core
from core.api import prepare
from core.kinds.people.kind import PEOPLE
from core.read.times import dates
from tests.repositories import put, repository

TICKETS = pd.DataFrame(
    [
        ("T2", "bo", "close", "2024-01-02 10:00", "2024-01-02 10:30", "second line"),
        ("T1", "al", "open", "2024-01-01 09:00", "2024-01-01 09:05", "first line"),
        ("T1", "bo", "close", "2024-01-01 11:00", "", "first line"),
        ("", "al", "open", "2024-01-02 08:00", "2024-01-02 08:01", "first line"),
    ],
    columns=["ticket", "user", "activity", "start time", "end time", "team"],
)


def read(data, **options):
    return PEOPLE.load(*prepare(data, None, options))


def test_each_detail_stays_with_its_event():
    log = read(TICKETS, label="team")
    first, none, same, other = log.case
    assert first == same != other and none == -1
    minutes = (log.end - log.instant) / np.timedelta64(1, "m")
    assert np.array_equal(minutes, [5, 1, np.nan, 30], equal_nan=True)
    assert log.labels_then["team"].tolist() == ["first line"] * 3 + ["second line"]


def test_the_case_column_is_guessed_shown_and_can_be_chosen():
    assert core.inspect(TICKETS).columns["case"] == ["ticket"]
    assert core.inspect(TICKETS.rename(columns={"ticket": "x"}), case="x").cases == 2
    assert read(TICKETS, case="").case is None


def test_details_follow_filters_and_collapsed_repeats():
    twice = pd.concat([TICKETS, TICKETS[:1]])
    log = read(twice, label="team", skip_people="al", collapse_repeats=True)
    assert log.labels_then["team"].tolist() == ["first line", "second line"]
    assert len(log.case) == len(log.end) == 2


def test_a_commit_keeps_its_paths(tmp_path):
    files = put("src/a.py", "1\n") + put("src/b.py", "1\n")
    repository(tmp_path, [("Al <al@example.org>", "1700000000 +0000", "Add", files)])
    assert read(tmp_path).area.tolist() == ["src/a.py\nsrc/b.py"]


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_typed_times_are_not_parsed_again(teams, zone, tmp_path, monkeypatch):
    typed = teams.assign(time=teams["time"].dt.tz_localize(zone)).astype({"user": "category"})
    typed.to_parquet(tmp_path / "log.parquet")
    as_text, parse = read(typed.astype(str)), dates.DateParts.of

    def only_samples(text):
        assert len(text) < len(teams) / 4
        return parse(text)

    monkeypatch.setattr(dates.DateParts, "of", only_samples)
    for log in (read(typed), read(tmp_path / "log.parquet")):
        assert (log.instant == as_text.instant).all() and (log.local == as_text.local).all()
