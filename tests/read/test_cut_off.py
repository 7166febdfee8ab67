import pytest

from core import InputError
from tests.logs import mix_teams
from tests.read.support import read

LOG = mix_teams(people=4, sessions=2).replace({"team": {"t0": "Sales", "t1": "Claims", "t2": "IT"}})


@pytest.mark.parametrize("last", ["time", "team"])
@pytest.mark.parametrize("quoting", [0, 1])
def test_a_file_that_ends_inside_a_row_is_refused(last, quoting):
    log = LOG[[*LOG.columns.drop(last), last]]
    whole = log.to_csv(index=False, quoting=quoting, lineterminator="\n")
    assert len(read(whole).activity) == len(read(whole[:-1]).activity) == len(log)
    for end in range(whole.rindex("\n", 0, -1) + 2, len(whole) - 1):
        # With nothing of its label left, the row is as good as one that has none.
        if not (
            last == "team" and whole[:end].count(",") == whole.count(",") and whole[end - 1] == ","
        ):
            with pytest.raises(InputError, match="cut off"):
                read(whole[:end])


@pytest.mark.parametrize("ending", ["Sales,7", "Sales,", "Legal,120", "Sales,120\n,,,,"])
def test_a_whole_row_needs_no_line_end(ending):
    rows = LOG.assign(cost=120).to_csv(index=False, lineterminator="\n")
    assert len(read(f"{rows}p0001,step 1,2024-02-01 10:00:00,{ending}").activity) == len(LOG) + 1


@pytest.mark.parametrize(
    ("header", "usual", "last"),
    [
        ("end", "2024-03-01 09:10", ""),
        ("team", "Sales", ""),
        ("ip", "10.0.0.17", "10.0.0.1"),
        ("ticket", "T-139", "T-13"),
        ("note", "Review order", "Review"),
    ],
)
def test_a_shorter_last_value_is_no_cut(header, usual, last):
    log = LOG.drop(columns="team").assign(**{header: [usual] * (len(LOG) - 1) + [last]})
    assert len(read(log.to_csv(index=False).rstrip("\r\n")).activity) == len(LOG)


def test_a_gap_in_the_times_hides_no_cut():
    log = LOG.drop(columns="team").astype(str)
    log.loc[3, "time"] = ""
    with pytest.raises(InputError, match="cut off"):
        read(log.to_csv(index=False).rstrip()[:-10])
