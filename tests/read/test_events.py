from datetime import date

import pandas as pd
import pytest

from core.model.settings import NO_COLUMN, Settings
from core.read.events.reader import read_events
from core.read.tables.frames import table_from_frame
from tests.read.support import digest, noted, read, refusal, sessions, spelled

LOG = """\
user,action,time,session
bob,z,2024-03-12 09:00,s9
ann,d,2024-03-13 00:10,s2
bob,y,2024-03-12 09:00,s9
ann,a,2024-03-12 09:00,s2
ann,b,2024-03-12 09:30,s1
ann,c,2024-03-12 23:50,s2
"""


def test_sessions_by_column_come_in_order_of_their_first_event():
    assert sessions(read(LOG)) == [
        ("ann", "s2", ["a", "c", "d"]),
        ("ann", "s1", ["b"]),
        ("bob", "s9", ["z", "y"]),
    ]


def test_sessions_by_day():
    assert sessions(read(LOG, session=NO_COLUMN))[:2] == [
        ("ann", "2024-03-12", ["a", "b", "c"]),
        ("ann", "2024-03-13", ["d"]),
    ]


def test_sessions_by_idle_gap_cross_midnight():
    assert sessions(read(LOG, idle_gap=30))[:2] == [
        ("ann", "2024-03-12 09:00:00", ["a", "b"]),
        ("ann", "2024-03-12 23:50:00", ["c", "d"]),
    ]


def test_idle_gap_splits_a_named_session():
    assert sessions(read(LOG, idle_gap=30, session="session"))[:3] == [
        ("ann", "s2", ["a"]),
        ("ann", "s1", ["b"]),
        ("ann", "s2", ["c", "d"]),
    ]


def test_people_do_not_share_a_session():
    assert [s[:2] for s in sessions(read(LOG.replace("s9", "s1")))[1:]] == [
        ("ann", "s1"),
        ("bob", "s1"),
    ]


def test_blank_sessions_fall_back_on_the_day():
    log = read(LOG.replace("s2", ""))
    assert [name for _, name, _ in sessions(log)] == ["2024-03-12", "s1", "2024-03-13", "s9"]
    assert noted(log, "3 events with no 'session' by day")


def test_without_times_events_keep_file_order():
    log = read(LOG + "ann,e,,\n", time=NO_COLUMN)
    assert sessions(log)[0] == ("ann", "s2", ["d", "a", "c"])
    assert (log.instant, log.local, log.dropped) == (None, None, {"no session": 1})


@pytest.mark.parametrize(
    ("settings", "setting"),
    [
        ({"time": NO_COLUMN, "session": NO_COLUMN}, "time"),
        ({"time": NO_COLUMN, "session": "session", "idle_gap": 5}, "time"),
        ({"time": NO_COLUMN, "since": date(2024, 1, 1)}, "since"),
        ({"idle_gap": 0}, "idle_gap"),
        ({"until": date(2020, 1, 1)}, "until"),
        ({"only_people": ("nobody",)}, "only_people"),
    ],
)
def test_settings_that_cannot_work(settings, setting):
    assert refusal(LOG, **settings).setting == setting


def test_faulty_rows_are_counted_once_with_their_lines():
    log = read(LOG + "\n ,x,never,s1\ncyd,,2024-03-12,s1\n")
    assert (log.rows_read, log.dropped) == (8, {"no actor": 1, "no activity": 1})
    assert noted(log, "no actor (line 9)") and noted(log, "no activity (line 10)")
    assert log.actors == ("ann", "bob") and "x" not in log.activities


@pytest.mark.parametrize(
    ("settings", "left", "dropped"),
    [
        ({"since": date(2024, 3, 13)}, "d", {"before the chosen dates": 5}),
        ({"until": date(2024, 3, 12)}, "abcyz", {"after the chosen dates": 1}),
        ({"only_people": ("bob",)}, "yz", {"other people": 4}),
        ({"skip_people": ("bob",)}, "abcd", {"skipped people": 2}),
        ({"only_activities": ("a", "z")}, "az", {"other activities": 4}),
        ({"skip_activities": (" a",)}, "bcdyz", {"skipped activities": 1}),
    ],
)
def test_filters(settings, left, dropped):
    log = read(LOG, **settings)
    assert ("".join(log.activities), log.dropped) == (left, dropped)


def test_notes_name_only_people_that_match_nothing():
    log = read(LOG, skip_people=("bob", "{eve}"))
    assert noted(log, "'{eve}'") and not noted(log, "bob")


def steps(*rows, header="lifecycle"):
    lines = (f"{row},2024-03-12 09:{minute:02}\n" for minute, row in enumerate(rows))
    return f"user,task,case,{header},time\n" + "".join(lines)


def minutes(log):
    return [int(time[-2:]) for time in spelled(log.local, "m")]


@pytest.mark.parametrize("header", ["lifecycle:transition", "status", "event", "phase"])
def test_start_and_complete_are_one_event_at_the_start(header):
    rows = ["ann,a,1,START", "ann,b,1,start", "ann,b,1,complete", "ann,a,1,Complete"]
    log = read(steps(*rows, header=header))
    assert (sessions(log)[0][2], minutes(log)) == (["a", "b"], [0, 1])
    assert log.dropped == {"merged with its start": 2}


@pytest.mark.parametrize("complete", ["bob,a,1", "ann,b,1", "ann,a,2"])
def test_a_complete_of_another_step_is_kept(complete):
    assert minutes(read(steps("ann,a,1,start", f"{complete},complete"))) == [0, 1]


def test_unmatched_starts_and_completes_are_kept():
    stages = ["complete", "start", "start", "complete", "complete", "complete", "start"]
    assert minutes(read(steps(*(f"ann,a,1,{stage}" for stage in stages)))) == [0, 1, 2, 5, 6]


def test_a_row_number_is_not_the_case():
    content = steps("ann,a,1,start", "ann,a,2,complete").replace("case", "order")
    assert minutes(read(content)) == [0]


def test_other_lifecycle_values_extend_the_activity():
    log = read(steps("ann,a,1,schedule", "ann,a,1,complete", "ann,b,1,"))
    assert sessions(log)[0][2] == ["a: schedule", "a", "b"]


def test_lifecycle_named_as_activity_is_not_merged():
    log = read(steps("ann,a,1,start", "ann,a,1,complete"), activity=("task", "lifecycle"))
    assert sessions(log)[0][2] == ["a: start", "a: complete"]


def test_a_varying_label_takes_the_most_common_value():
    log = read(LOG + "cyd,a,2024-03-12,\n", label=("session",))
    assert log.labels["session"].fillna("?").to_dict() == {"ann": "s2", "bob": "s9", "cyd": "?"}
    assert noted(log, "varies within 1 person")


def test_labels_from_a_second_file():
    log = read(LOG, labels="Boss;Badge;Role\nbob;ann;tester\nbob;eve;clerk\n;bob;lead\n")
    assert log.labels.fillna("?").to_dict("list") == {
        "Boss": ["bob", "?"],
        "Role": ["tester", "lead"],
    }
    assert noted(log, "1 id not in the log (line 3)") and not noted(log, "eve'")


def test_a_label_in_both_files_is_kept_twice():
    log = read(LOG, labels="id,session\nbob,late\n", label=("session",))
    assert log.labels.loc["bob"].to_dict() == {"session": "s9", "session (file of labels)": "late"}


def test_people_that_a_label_file_misses():
    log = read(LOG, labels="id,role\nbob,lead\n")
    assert log.labels["role"].isna().tolist() == [True, False]
    assert noted(log, "no row for 1 person")


def test_people_who_are_filtered_out_are_not_strangers():
    log = read(LOG, labels="id,role\nann,x\nbob,y\n", skip_people=("bob",))
    assert log.labels["role"].to_dict() == {"ann": "x"} and not noted(log, "not in the log")


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ("id,role\neve,lead\n", "names anyone"),
        ("id\nann\n", "no labels"),
        ("ann,x\nbob,y\n", "Add a header"),
    ],
)
def test_unusable_label_files(labels, cause):
    assert cause in str(refusal(LOG, labels=labels))


@pytest.mark.parametrize("dtype", ["float64", "Int64", "category", "object"])
@pytest.mark.parametrize(("zone", "offset"), [(None, ""), ("Europe/Paris", "+01:00")])
def test_a_data_frame_reads_like_its_csv_twin(dtype, zone, offset):
    times = ["2024-03-12 00:30:00.5", "2024-03-12 09:00:00.0", None, "2024-03-12 10:00:00.0"]
    frame = pd.DataFrame(
        {
            "user": pd.Series([7, None, 7, 12]).astype(dtype),
            "action": ["a", "b", "c", None],
            "time": pd.to_datetime(times).tz_localize(zone),
        }
    )
    twin = f"user,action,time\n7,a,{times[0]}{offset}\n,b,{times[1]}{offset}\n7,c,\n12,,\n"
    for form in (frame, frame.set_index("time")):
        log = read_events(table_from_frame(form), Settings())
        assert digest(log) == digest(read(twin))
        assert noted(log, "no actor (row 2)")


def test_names_that_differ_only_in_case_are_kept_apart_and_noted():
    log = read(LOG + "Ann,a,2024-03-12,s1\n")
    assert log.actors == ("Ann", "ann", "bob") and noted(log, "2 people differ")
