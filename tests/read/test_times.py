import pytest

from tests.read.support import noted, read, refusal, sessions, spelled


def log_of(*times):
    return "user\taction\ttime\n" + "".join(f"ann\tstep {n}\t{t}\n" for n, t in enumerate(times))


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-25T15:05:00",
        "2024-03-25 15:05",
        " 2024-03-25 15:05:00.000000000 ",
        "2024-03-25T15:05:00,000Z",
        "2024-03-25 15:05:00 UTC",
        "2024/3/25 15:05",
        "25.3.24 15:05",
        "25. 3. 2024 15.05",
        "3/25/24 15:05",
        "03/25/2024, 3:05:00\u202fp.m.",
        "25/Mar/24 3:05 PM",
        "25-MAR-24 03.05.00.000000 PM",
        "March 25th, 2024 at 3:05pm",
        "25. März 2024 15:05",
        "Mon, 25 Mar 2024 15:05:00 GMT",
        "Mon Mar 25 15:05:00 2024 +0000",
        "[25/Mar/2024:15:05:00 +0000]",
        "20240325T150500Z",
        "20240325150500",
        "202403251505",
        "1711379100",
        "1711379100.0",
        "1711379100000",
        "1711379100000000",
        "45376.628472222",
        "45376,628472222",
    ],
)
def test_formats(written):
    log = read(log_of(written))
    assert spelled(log.instant) == spelled(log.local) == ["2024-03-25T15:05:00"]


@pytest.mark.parametrize(
    "written", ["2024-03-25", "25/03/2024", "25 Mar 2024", "20240325", "45376"]
)
def test_dates_alone(written):
    assert spelled(read(log_of(written)).local) == ["2024-03-25T00:00:00"]


def test_dropped_seconds_and_midnight():
    log = read(log_of("3/25/2024", "3/25/2024 12:05 AM", "3/25/2024 12:05:30 PM"))
    assert [time[11:] for time in spelled(log.local)] == ["00:00:00", "00:05:00", "12:05:30"]


def test_one_value_settles_the_order_for_the_whole_column():
    assert spelled(read(log_of("9.3.10 8:05", "13.3.10 8:05")).local, "D")[0] == "2010-03-09"
    assert spelled(read(log_of("9/3/10 8:05", "9/13/10 8:05")).local, "D")[0] == "2010-09-03"


@pytest.mark.parametrize(
    ("time_format", "day"),
    [
        ("day-first", "2010-03-09"),
        ("month-first", "2010-09-03"),
        ("year-first", "2009-03-10"),
        ("%d.%m.%y %H:%M", "2010-03-09"),
    ],
)
def test_ambiguous_dates_are_a_question(time_format, day):
    content = log_of("09.03.10 8:05")
    error = refusal(content)
    assert error.setting == "time_format"
    assert all(part in str(error) for part in ["09.03.10 8:05", "9 March 2010", "3 September 2010"])
    assert spelled(read(content, time_format=time_format).local) == [f"{day}T08:05:00"]


def test_short_years_in_front_are_not_taken_for_days():
    assert "15 March 2024" in str(refusal(log_of("24-03-15", "24-03-16", "24-03-20")))


def test_dates_that_read_the_same_both_ways_are_no_question():
    assert spelled(read(log_of("3/3/2024")).local, "D") == ["2024-03-03"]


@pytest.mark.parametrize("other", ["03/25/2024", "2024-03-26"])
def test_two_formats_in_a_column_are_refused(other):
    assert "two formats" in str(refusal(log_of("25/03/2024", other)))


def test_day_first_does_not_swap_iso_dates():
    log = read(log_of("2024/03/04"), time_format="day-first")
    assert spelled(log.local, "D") == ["2024-03-04"]


@pytest.mark.parametrize(
    ("times", "time_format"),
    [
        (["2024-03-12T23:30:00.25-05:00", "2024-03-13T01:00+01:00"], None),
        (["12 Mar 2024 23:30:00.25 EST", "13 Mar 2024 01:00 +0100"], None),
        (["12.03.24 23:30:00.25 -0500", "13.03.24 01:00:00.0 +0100"], "%d.%m.%y %H:%M:%S.%f %z"),
    ],
)
def test_order_is_by_instant_and_days_are_local(times, time_format):
    log = read(log_of(*times), time_format=time_format)
    assert sessions(log) == [("ann", "2024-03-13", ["step 1"]), ("ann", "2024-03-12", ["step 0"])]
    assert spelled(log.instant, "ms") == ["2024-03-13T00:00:00.000", "2024-03-13T04:30:00.250"]
    assert spelled(log.local, "ms") == ["2024-03-13T01:00:00.000", "2024-03-12T23:30:00.250"]


def test_the_repeated_hour_when_summer_time_ends():
    log = read(log_of("2024-10-27T02:10:00+01:00", "2024-10-27T02:50:00+02:00"))
    assert sessions(log) == [("ann", "2024-10-27", ["step 1", "step 0"])]


def test_a_missing_offset_is_noted():
    assert noted(read(log_of("2024-03-12T10:00+01:00", "2024-03-12T10:00")), "UTC offset")


@pytest.mark.parametrize("bad", ["soon", "2024-02-30", "2024-03-12 25:00", "0001-01-01"])
def test_blank_and_unreadable_times_are_counted_apart(bad):
    log = read(log_of("2024-03-12", "", bad, "2024-03-13"))
    assert log.dropped == {"no time": 1, "unreadable time": 1}
    assert noted(log, "no time (line 3)") and noted(log, "unreadable time (line 4)")


@pytest.mark.parametrize("written", ["Mar 25 10:15:00", "1.71138E+12", "17", "10:15", "25/03"])
def test_incomplete_times_are_refused(written):
    error = refusal(log_of(written))
    assert error.setting == "time_format" and written in str(error)


@pytest.mark.parametrize("time_format", ["sideways", "%Q", "%d %d", "%Y"])
def test_bad_time_format(time_format):
    assert refusal(log_of("10:15"), time_format=time_format).setting == "time_format"


@pytest.mark.parametrize("time", [None, "Date", "Time"])
@pytest.mark.parametrize("date", ["25/3/2024", "2024-03-25 00:00:00"])
def test_date_and_clock_in_separate_columns(time, date):
    log = read(f"user,action,Date,Time\nann,b,{date},14:00\nann,a,{date},9:30\n", time=time)
    assert spelled(log.local) == ["2024-03-25T09:30:00", "2024-03-25T14:00:00"]
