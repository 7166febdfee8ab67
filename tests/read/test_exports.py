"""Tables with the headers that common tools write. The rows are made up."""

from dataclasses import replace

import pandas as pd
import pytest

from core.base.errors import InputError
from core.model.settings import Settings
from core.pipeline.dataset import Dataset
from core.read.columns.guessing import guess_columns
from core.read.events.reader import read_events
from core.read.outcomes.columns import is_outcome_table
from core.read.outcomes.reader import read_outcomes
from core.read.sources.source import Source
from core.read.tables.table import UNKNOWN_OWNER
from core.read.texts.messages import read_messages
from tests.read.samples import as_csv, as_xlsx
from tests.read.support import noted, read, refusal, sessions, spelled, table

ROWS = range(60)
FIRST = [["Ann", "Bob", "Cleo"][n % 3] for n in ROWS]
LAST = [["Lee", "Wu"][n % 2] for n in ROWS]
WHO = [f"{first} {last}" for first, last in zip(FIRST, LAST, strict=True)]
OTHER = [f"u{n % 5}" for n in ROWS]
WHAT = [["open", "edit", "close", "view"][n % 4] for n in ROWS]
WHEN = [f"2024-03-25 09:{n:02}" for n in ROWS]
UNIQUE = [f"x{n}" for n in ROWS]
FLAG = ["Yes"] * 60
MARKS = [40 + n * 7 % 60 for n in ROWS]


def export(columns):
    return as_csv([columns, *zip(*columns.values(), strict=True)])


@pytest.mark.parametrize(
    ("actor", "activity", "time", "decoys"),
    [
        ("User full name", "Event name", "Time", {"Affected user": OTHER}),
        ("Vollständiger Name", "Ereignisname", "Zeit", {"Betroffene/r Nutzer/in": OTHER}),
        ("userid", "action", "timecreated", {"relateduserid": OTHER}),
        ("Changed by", "Field", "Created", {"Target user": OTHER}),
        ("actor", "action", "@timestamp", {"user": OTHER}),
        ("actor.user.id", "action", "date_create", {"entity.user.id": OTHER}),
        ("ActorDisplayName", "ActionId", "Timestamp", {"ActivityId": UNIQUE}),
        ("updater_id", "type", "created_at", {"assignee_id": OTHER, "activity_id": UNIQUE}),
        ("UserIds", "Operations", "CreationDate", {}),
        ("Email address", "Task", "Date", {"Employee?": FLAG, "IP address": OTHER}),
        ("USER_NAME", "ACTIVITY_EN", "EVENTTIME", {"ACTIVITY_DE": WHAT}),
        ("Bearbeiter/in", "Arbeitsschritt", "Startzeit", {"Endzeit": WHEN[::-1]}),
    ],
)
def test_audit_logs(actor, activity, time, decoys):
    content = export({**decoys, actor: WHO, activity: WHAT, time: WHEN})
    found = guess_columns(table(content), Settings())
    assert (found.actor, found.activity, found.time) == (actor, (activity,), time)


@pytest.mark.parametrize(
    "times",
    [
        {"Startdatum": "25.03.2024", "Startzeit": "09:05", "Endzeit": "10:00"},
        {"Date": "lundi 25 mars 2024", "Heure": "09h05"},
        {"Date": "25/03/2024 à 09:05"},
        {"Datum": "Montag, 25. März 2024 um 09:05 Uhr"},
        {"Datum": "Mo, 25.03.2024 09:05"},
    ],
)
def test_german_and_french_times(times):
    log = read(as_csv([["user", "action", *times], ["ann", "open", *times.values()]]))
    assert spelled(log.local, "m") == ["2024-03-25T09:05"]


@pytest.mark.parametrize(
    ("first", "last"),
    [("First Name", "Last Name"), ("Vorname", "Nachname"), ("user.firstName", "user.lastName")],
)
def test_first_and_last_names_make_one_person(first, last):
    log = read(export({last: LAST, first: FIRST, "Task": WHAT, "Date": WHEN}))
    assert set(log.actors) == set(WHO) and noted(log, f"Joined {first!r} and {last!r}")


def test_labels_are_matched_by_first_and_last_name():
    staff = export({"Prénom": FIRST, "Nom": LAST, "Team": LAST})
    log = read(export({"user": WHO, "action": WHAT, "time": WHEN}), labels=staff)
    assert log.labels.loc["Bob Wu", "Team"] == "Wu"


def test_the_column_for_an_unknown_owner_is_not_offered():
    own = table(export({"action": WHAT, "page": OTHER}))
    added = replace(own, cells=own.cells.assign(**{UNKNOWN_OWNER: "anyone"}))
    with pytest.raises(InputError, match=r"Choose from 'action' and 'page'\.$"):
        read_events(added, Settings(actor=UNKNOWN_OWNER))


@pytest.mark.parametrize(
    ("about", "module", "after"),
    [
        (
            {"Student": UNIQUE, "SIS User ID": ROWS, "Available": FLAG},
            "Essay {0} (10{0})",
            dict.fromkeys(["Essays Current Points", "Current Score", "Final Score"], MARKS),
        ),
        (
            {"First name": FIRST, "Last name": LAST, "ID number": ROWS, "Email address": UNIQUE},
            "Quiz: Week {} (Real)",
            {"Course total (Real)": MARKS, "Last downloaded from this course": [1711379100] * 60},
        ),
        (
            {"Last Name": LAST, "First Name": UNIQUE},
            "Lab {0} [Total Pts: 100 Score] |1{0}",
            {"Weighted Total [Total Pts: up to 100 Percentage] |9": MARKS},
        ),
    ],
    ids=["Canvas", "Moodle", "Blackboard"],
)
def test_gradebooks_give_only_their_assignments(about, module, after):
    modules = tuple(module.format(n) for n in range(3))
    book = table(export({**about, **dict.fromkeys(modules, MARKS), **after}))
    outcomes = read_outcomes(book, Settings())
    assert is_outcome_table(book) and (outcomes.modules, outcomes.tokens) == (modules, 60)


@pytest.mark.parametrize(
    "columns",
    [
        {"user": WHO, "event": WHAT, "time": WHEN, "size": MARKS},
        {"Summary": WHAT, "Priority": MARKS, "Story Points": MARKS, "Remaining": MARKS},
    ],
)
def test_unused_fields_do_not_make_a_matrix(columns):
    unused = {f"Custom field ({letter})": [""] * 60 for letter in "abcdefghijklmnop"}
    assert not is_outcome_table(table(export({"key": UNIQUE, **columns, **unused})))


def test_totals_with_nothing_to_add_up_are_the_modules():
    modules = ("Art total", "Maths total", "Music total")
    book = table(export({"student": UNIQUE, **dict.fromkeys(modules, MARKS)}))
    assert read_outcomes(book, Settings()).modules == modules


def test_a_row_of_group_headings_is_not_the_header():
    content = b"Details,,Results\n" + export({"course": WHAT, "student": OTHER, "grade": MARKS})
    assert list(table(content).cells) == ["course", "student", "grade"]


@pytest.mark.parametrize("save", [as_csv, lambda rows: as_xlsx({"Log": rows})])
def test_rows_that_a_spreadsheet_left_in_one_cell_are_named(save):
    content = save([["user,action,time"], ["ann,open,2024-03-25"], ["bob,edit,2024-03-25"]])
    assert "single cell" in str(refusal(content))


def test_a_web_table_saved_as_xls_says_what_to_do():
    assert "save it as CSV" in str(refusal("<table><tr><td>user</td></tr></table>"))


def test_a_time_tracker_gives_hours_and_authors():
    columns = {
        "Description": ["Fix the login page", "Plan the sprint", "Write the guide"],
        "First Name": FIRST[:3],
        "Last Name": LAST[:3],
        "Employee?": FLAG[:3],
        "Duration": ["01:30:00", "26:15", ""],
    }
    rows = read_messages(table(export(columns)), Settings()).rows
    assert rows["author"].tolist() == WHO[:3]
    assert rows["effort"].fillna(-1).tolist() == [1.5, 26.25, -1]


@pytest.mark.parametrize("orient", ["columns", "nested"])
def test_json_by_column_or_two_wrappers_deep(orient):
    frame = pd.DataFrame({"user": WHO, "action": WHAT, "time": WHEN})
    nested = f'{{"took": 3, "hits": {{"total": 60, "hits": {frame.to_json(orient="records")}}}}}'
    text = frame.to_json() if orient == "columns" else nested
    assert sessions(read(text)) == sessions(read(frame.to_csv(index=False)))


def test_columns_far_to_the_right_are_guessed_or_can_be_named():
    wide = {f"q{n}": MARKS for n in range(150)} | {"user": WHO, "step 2": WHAT, "time": WHEN}
    log = read(export(wide), activity=("step 2",))
    assert set(log.actors) == set(WHO) and set(log.activities) == set(WHAT) and noted(log, "'time'")


@pytest.mark.parametrize("name", ["NULL", "\\N", "#N/A", "(blank)", "-", "Anonymous"])
def test_a_name_that_may_stand_for_nobody_is_kept_and_pointed_out(name):
    content = export({"user": [name, *WHO[1:]], "action": WHAT, "time": WHEN})
    assert name in read(content).actors and noted(read(content), f"{name!r} may stand for nobody")
    assert not noted(read(content, skip_people=(name,)), "may stand for nobody")


def kind_of(columns):
    return Dataset([Source("export.csv", export(columns))]).kind(Settings()).key


def test_a_summary_of_fixed_phrases_is_the_activity():
    phrases = [["User created", "Workflow updated"][n % 2] for n in ROWS]
    audit = {"Date": WHEN, "Author": WHO, "Category": WHAT, "Summary": phrases}
    assert kind_of(audit) == "people" and set(read(export(audit)).activities) == set(phrases)
    assert kind_of(audit | {"Summary": [f"Fix {name}" for name in UNIQUE]}) == "texts"


def test_junit_results_are_outcomes_of_tests_in_builds():
    results = {
        "build": [n // 4 for n in ROWS],
        "classname": [["Cart", "Cart", "Tax", "Tax"][n % 4] for n in ROWS],
        "name": [["adds", "rounds"][n % 2] for n in ROWS],
        "status": ["passed" if n % 7 else "failed" for n in ROWS],
        "timestamp": WHEN,
    }
    assert kind_of(results) == "modules"
    modules = read_outcomes(table(export(results)), Settings()).modules
    assert modules == ("Cart: adds", "Cart: rounds", "Tax: adds", "Tax: rounds")
