import datetime
import io

import pandas as pd
import pytest

from core import InputError, inspect
from core.pipeline.examples.commits import simulate_commits
from tests.logs import quickly
from tests.read.samples import as_xlsx

TASKS = ["Fix the menu", "Add a menu", "Move the menu", "Test the total"]


def tasks(hours, names=TASKS, **more):
    return pd.DataFrame({"summary": names, "hours": hours, **more})


def test_filters_and_merges_apply_to_texts():
    commits = simulate_commits()[:200]
    commits.loc[:19:2, "author"], commits.loc[199, "date"] = "renovate[bot]", None
    since, until = commits["date"][5], commits["date"][150]
    result = quickly(
        commits,
        kind="texts",
        since=since,
        until=until,
        merge_people=[("dev-01", "dev-02")],
        skip_people=["dev-01"],
        skip_bots=True,
    )
    gone = commits["author"].isin(["dev-01", "dev-02", "renovate[bot]"])
    kept = commits[commits["date"].between(since, until) & ~gone]
    assert result.everyone["id"].tolist() == [str(row + 1) for row in kept.index]
    read = inspect(commits, kind="texts", only_people="dev-03", keep_merges=True)
    assert (read.rows_read, read.texts) == (200, (commits["author"] == "dev-03").sum())


@pytest.mark.parametrize(
    ("table", "effort"),
    [
        (tasks([2, 2, 4, 8]), 16),
        (tasks([2, 2, 4, 8], ["Fix it", "Add it", "Test it", "Ship it"]), 16),
        (tasks([2, 2, 4, 8], [*TASKS[:3], "Total view"], owner=["ann", "bob"] * 2), 16),
        (tasks([2, 2, 4, 8], [*TASKS[:3], "Total hours worked"]), 8),
        (tasks([2, 2, 4, 8], [*TASKS[:3], "Total price is wrong"]), 16),
        (tasks([2, 2, 4, 8], [*TASKS[:3], ""], owner=["ann", "bob", "ann", "Total"]), 8),
        (tasks([2, 2, 4, 8], [*TASKS[:3], "Total"], owner=["ann", "bob", "ann", "All"]), 8),
        (tasks([2, 2, 4, 8], [*TASKS[:3], "Sprint 4 total"]), 8),
        (tasks([2, 3, 4, 3, 9], [*TASKS[:3], "Average", "合計"]), 9),
        (tasks([1] * 6 + [6], TASKS[:3] * 2 + ["Move the data"], owner=["ann"] * 6 + [""]), 12),
        (tasks([8, 2, 2, 4], ["Grand total", *TASKS[:3]]), 8),
        (tasks([1, 2, 3, 4, 4, 7], [*TASKS[:2], "Subtotal", TASKS[2], "Subtotal", "Sum"]), 7),
        (tasks([1] * 6 + [6], TASKS[:3] * 2 + ["Yhteensä"], owner=["ann"] * 6 + [""]), 6),
    ],
)
def test_only_a_total_is_left_out(table, effort):
    assert inspect(table, text="summary").effort == effort


@pytest.mark.parametrize(
    ("text", "is_merge"),
    [
        ("Merge accounts into one customer record", False),
        ("Merge tags in the admin panel", False),
        ("Merge branch offices into regions", False),
        ("Merge users into groups", False),
        ("Merge branch 'fix' into main", True),
        ("Merge pull request #12 from ann/fix", True),
        ("Merge remote-tracking branch 'origin/main'", True),
        ("Merge master into search", True),
    ],
)
def test_only_version_control_makes_merges(text, is_merge):
    read = inspect(tasks([1] * 5, [*TASKS, text], merge=["yes"] * 5), text="summary")
    assert read.dropped == ({"merges": 1} if is_merge else {})


SPANS = [datetime.timedelta(hours=hours) for hours in (30, 1.5, 3, 49.25)]


def as_parquet():
    file = io.BytesIO()
    tasks(SPANS).to_parquet(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        lambda: as_xlsx({"Tasks": [["summary", "hours"], *zip(TASKS, SPANS, strict=True)]}),
        as_parquet,
        lambda: (
            tasks(["1900-01-01 06:00:00", "01:30:00", "03:00:00", "1900-01-02 01:15:00"])
            .to_csv(index=False)
            .encode()
        ),
        lambda: tasks(SPANS).to_csv(index=False).encode(),
        lambda: tasks(["30h", "1h 30m", "180 min", "49h15"]).to_csv(index=False).encode(),
        lambda: tasks(["30:00", "1,5 hours", "PT3H", "49:15:00"]).to_csv(index=False).encode(),
    ],
)
def test_durations_count_in_hours(content, tmp_path):
    (tmp_path / "tasks").write_bytes(content())
    assert inspect(tmp_path / "tasks").effort == inspect(tasks(SPANS)).effort == 83.75


def test_working_days_are_not_guessed():
    with pytest.raises(InputError, match="8 hours or 24"):
        inspect(tasks(["1d 2h", "3h", "1w", "4h"]))
