import gc
import weakref
from datetime import date

import pandas as pd
import pytest
import streamlit as st

from core.pipeline.dataset import Dataset
from core.read.files.paths import sources_at
from pages.forms.welcome import SAMPLES
from tests.repositories import put, repository


def figures(dashboard):
    return {metric.label: metric.value for metric in dashboard.app.metric}


def test_an_upload_shows_counts_and_the_guess(loaded):
    assert figures(loaded)["People"] == "36" and figures(loaded)["Events"] == "8,640"
    assert loaded.widget("selectbox", "Who").value == "user"
    assert loaded.widget("multiselect", "Columns with known labels").value == ["team"]


@pytest.mark.parametrize("data", [b"", b"<html><body>Sign in</body></html>", b"\x1f\x8b\x08cut"])
def test_a_bad_file_is_named_and_the_loaded_data_stays(loaded, data):
    loaded.upload("bad.xes", data)
    assert "bad.xes" in loaded.errors and figures(loaded)["People"] == "36"


def test_an_unclear_file_asks_while_the_loaded_data_stays(loaded, teams):
    unclear = teams[teams["user"] < "p0010"].rename(columns={"user": "x"}).assign(y="z")
    loaded.upload("unclear.csv", unclear.to_csv(index=False).encode())
    assert loaded.errors and loaded.workspace.loaded.name == "teams.csv"
    loaded.set("selectbox", "Who", "x")
    assert not loaded.errors and figures(loaded)["People"] == "10"


def test_ambiguous_dates_are_a_question(empty):
    empty.upload("log.csv", b"user,activity,time\na,x,01/02/2024 10:00\nb,y,03/02/2024 11:00\n")
    assert "01/02/2024" in empty.errors
    assert figures(empty.set("selectbox", "Dates", "day-first"))["To"] == "2024-02-03"


def test_filters_and_sessions(loaded):
    loaded.set("multiselect", "Leave out people", ["p0000"])
    loaded.set("date_input", "To", date(2024, 1, 10))
    assert (figures(loaded)["People"], figures(loaded)["Sessions"]) == ("35", "350")
    loaded.set("selectbox", "A session", "Ends at a pause").set("number_input", "Minutes", 2.0)
    assert int(figures(loaded)["Sessions"].replace(",", "")) > 700


def test_a_filter_that_leaves_nobody_can_be_undone(loaded):
    loaded.set("number_input", "Fewest events per person", 9999)
    assert "Nobody" in loaded.errors
    assert figures(loaded.click("Go back"))["People"] == "36"


def test_labels_from_a_second_file(loaded):
    rows = "".join(f"p{number:04},{'xy'[number % 2]}\n" for number in range(36))
    loaded.upload("sites.csv", f"id,site\n{rows}".encode(), uploader=1).open("groups")
    assert set(loaded.widget("selectbox", "Known label").options) == {"team", "site"}
    assert "site" in loaded.charts["purity"]["title"]


def test_merge_activities_and_undo(loaded):
    loaded.widget("multiselect", "Activities to rename or merge").set_value(["step 1", "step 2"])
    loaded.app.button(key="merge_activities-apply").click()
    assert figures(loaded.run())["Activities"] == "13"
    assert (
        figures(loaded.set("multiselect", "Applied. Remove one to undo it.", []))["Activities"]
        == "14"
    )


def test_suggested_merges_take_one_click(empty, teams):
    empty.upload(
        "log.csv", teams.replace({"user": {"p0001": "P0000"}}).to_csv(index=False).encode()
    )
    assert figures(empty.click("Merge 1 suggestion"))["People"] == "35"


def test_a_workbook_with_two_logs_asks_for_the_sheet(empty, teams, tmp_path):
    with pd.ExcelWriter(tmp_path / "log.xlsx") as book:
        teams[:480].to_excel(book, sheet_name="May", index=False)
        teams[:720].to_excel(book, sheet_name="June", index=False)
    empty.upload("log.xlsx", (tmp_path / "log.xlsx").read_bytes())
    assert figures(empty.set("selectbox", "Sheet", "June"))["People"] == "3"


@pytest.mark.parametrize(
    ("address", "headers", "offered"),
    [
        ("127.0.0.1", {}, True),
        ("0.0.0.0", {}, False),
        ("127.0.0.1", {"Host": "team.example.org"}, False),
        ("127.0.0.1", {"X-Forwarded-For": "x"}, False),
    ],
)
def test_a_folder_is_offered_only_to_the_servers_own_user(
    empty, monkeypatch, address, headers, offered
):
    monkeypatch.setattr(st, "get_option", {"server.address": address}.get)
    monkeypatch.setattr(type(st.context), "headers", headers)
    assert empty.tab("git", True).app.code and bool(empty.app.text_input) == offered


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_file_like_the_welcome_page_shows_is_recognised(empty, kind):
    header = SAMPLES[kind][2][0]
    row = {
        "people": lambda n: f"user{n % 7},{['review', 'deploy'][n % 2]},2024-05-06 09:{n % 60:02}",
        "modules": lambda n: f"course {n % 5},s{n // 5},{n * n % 7 + 3}",
        "texts": lambda n: f"Fix the refund of order {'abcde'[n % 5] * 3} {n},user{n % 7},{n % 4}",
    }[kind]
    empty.upload("sample.csv", "\n".join([header, *map(row, range(200))]).encode())
    assert not empty.errors and empty.workspace.loaded.settings.kind == kind


def test_replaced_data_is_freed_once_undo_cannot_reach_it(loaded, teams):
    first = weakref.ref(loaded.open("groups").open("data").workspace.loaded.dataset)
    for rows in (2400, 2800):
        loaded.open("data").upload("next.csv", teams[:rows].to_csv(index=False).encode())
    loaded.open("groups")
    gc.collect()
    assert first() is None


@pytest.mark.parametrize(
    ("uploader", "data"), [(1, b"id,site\nnobody,x\n"), (-1, b"recipe_version = 1\nactor = 'x'")]
)
def test_a_second_file_that_does_not_fit_changes_nothing(loaded, uploader, data):
    loaded.upload("second.csv", data, uploader=uploader)
    assert "Nothing changed" in loaded.errors and figures(loaded)["People"] == "36"
    assert loaded.workspace.draft is None


def test_a_history_with_one_author_leads_to_its_topics(empty, tmp_path):
    def commit(n):
        message = f"Fix the {['refund', 'search', 'login'][n % 3]} of step{'abcdefg'[n % 7]}"
        return "Ann <a@example.org>", f"{n * 9000} +0000", message, put("a.py", str(n))

    repository(tmp_path, map(commit, range(1, 40)))
    empty.workspace.offer(Dataset(sources_at(tmp_path)))
    topics = empty.run().click("See who knows what").open("topics")
    assert "effort-by-topic" in topics.click("Use the texts in this data").open("topics").charts
