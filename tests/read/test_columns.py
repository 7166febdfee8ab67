import pytest

from core.model.settings import NO_COLUMN, Settings
from core.read.columns.guessing import guess_columns
from tests.read.support import noted, read, refusal, sessions, table

PEOPLE = [f"p{n % 8}" for n in range(64)]
STEPS = [["open", "edit", "close"][n % 3] for n in range(64)]
TIMES = [f"2024-03-12 {n // 8:02}:{n % 8:02}" for n in range(64)]
LATER = [time.replace("-12", "-13") for time in TIMES]
TEAMS = [["red", "blue"][n % 2] for n in range(64)]
VISITS = [f"v{n % 16}" for n in range(64)]
NUMBERS = [str(n) for n in range(64)]
USUAL = {"user": PEOPLE, "action": STEPS, "time": TIMES}


def as_csv(columns):
    return "\n".join(map(",".join, [columns, *zip(*columns.values(), strict=True)]))


def guess(columns, **settings):
    return guess_columns(table(as_csv(columns)), Settings(**settings))


@pytest.mark.parametrize(
    "headers",
    [
        ("who", "what", "when"),
        ("Employee", "Task", "Logged"),
        ("org:resource", "concept:name", "time:timestamp"),
        ("Resource", "Status", "Complete Timestamp"),
        ("userId", "eventType", "createdAt"),
        ("Changed by", "Action taken", "Stamp"),
        ("Mitarbeiter-Nr.", "Tätigkeit", "Zeitpunkt"),
        ("staff_name", "treatment", "x"),
    ],
)
def test_roles_are_guessed_and_noted(headers):
    columns = {"id": NUMBERS, **dict(zip(headers, USUAL.values(), strict=True))}
    found = guess(columns)
    assert (found.actor, *found.activity, found.time) == headers
    assert noted(read(as_csv(columns)), f"{headers[0]!r} for the person")


@pytest.mark.parametrize("decoy", ["user agent", "user country", "event id", "file name"])
def test_lookalike_headers_are_passed_over(decoy):
    found = guess({decoy: VISITS, "author": PEOPLE, "event": STEPS, "time": TIMES})
    assert (found.actor, found.activity) == ("author", ("event",))


def test_two_plausible_actors_are_a_question():
    columns = {"employee": VISITS, **USUAL}
    assert guess(columns).actor is None
    error = refusal(as_csv(columns))
    assert error.setting == "actor" and "'employee', 'user', 'action' and 'time'" in str(error)


def test_two_spellings_of_the_same_people_are_no_question():
    assert guess({**USUAL, "user name": [p.upper() for p in PEOPLE]}).actor == "user"


def test_settings_win_ignoring_case_and_spaces():
    found = guess({**USUAL, "Desk Id": VISITS}, actor=" deskid", time=NO_COLUMN)
    assert (found.actor, found.time) == ("Desk Id", None)


def test_a_named_column_must_exist():
    error = refusal(as_csv(USUAL), label=("rank",))
    assert error.setting == "label" and "'rank'" in str(error)


@pytest.mark.parametrize(
    ("columns", "chosen"),
    [
        ({"End": LATER, "Start": TIMES}, "Start"),
        ({"time:timestamp": LATER, "start_timestamp": TIMES}, "start_timestamp"),
        ({"session start": LATER, "timestamp": TIMES}, "timestamp"),
        ({"case:start": LATER, "finished": TIMES}, "finished"),
        ({"due date": LATER, "changed": TIMES}, "changed"),
        ({"date": [time[:10] for time in TIMES], "timestamp": TIMES}, "timestamp"),
        ({"time": NUMBERS, "changed": TIMES}, "changed"),
        ({"phone": [str(1_700_000_000 + n) for n in range(64)]}, None),
    ],
)
def test_choice_of_time(columns, chosen):
    assert guess({"user": PEOPLE, "action": STEPS, **columns}).time == chosen


def test_rival_times_are_a_question_even_with_sessions():
    columns = {"user": PEOPLE, "action": STEPS, "session": VISITS, "sent": TIMES, "seen": LATER}
    assert refusal(as_csv(columns)).setting == "time"


@pytest.mark.parametrize("header", ["case", "Case ID", "case:concept:name", "trace", "ticket"])
def test_a_case_is_never_the_session(header):
    found = guess({**USUAL, header: VISITS})
    assert (found.session, found.case) == (None, header)


def test_session_guess():
    assert guess({**USUAL, "SessionID": TEAMS}).session == "SessionID"
    assert guess({**USUAL, "login": VISITS}).session == "login"
    assert guess({**USUAL, "login": PEOPLE}).session is None
    assert guess({**USUAL, "session": VISITS}, idle_gap=30).session is None
    assert guess({**USUAL, "session": VISITS}, session=NO_COLUMN).session is None


def test_labels_need_both_name_and_contents():
    changing = [["a", "b"][n // 8 % 2] for n in range(64)]
    columns = {"Team": TEAMS, "colour": TEAMS, "role": changing, "manager": PEOPLE}
    assert guess({**USUAL, **columns}).label == ("Team",)


def test_a_label_never_becomes_the_activity():
    assert refusal(as_csv({"user": PEOPLE, "role": STEPS, "time": TIMES})).setting == "activity"


def test_guess_looks_beyond_the_first_rows():
    columns = {header: cells * 200 for header, cells in USUAL.items()}
    columns["user"] = [""] * 6400 + PEOPLE * 100
    assert guess(columns).actor == "user"


def test_activity_columns_are_joined():
    content = "user,a,b,time\nann,edit,file,2024-03-12\nann,save,,2024-03-12\nann,,x,2024-03-12\n"
    assert sessions(read(content, activity=("a", "b")))[0][2] == ["edit: file", "save", "x"]
