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
        with pytest.raises(InputError, match="cut off"):
            read(whole[:end])


@pytest.mark.parametrize("ending", ["Sales,7", "Sales,", "Legal,120", "Sales,120\n,,,,"])
def test_a_whole_row_needs_no_line_end(ending):
    rows = LOG.assign(cost=120).to_csv(index=False, lineterminator="\n")
    assert len(read(f"{rows}p0001,step 1,2024-02-01 10:00:00,{ending}").activity) == len(LOG) + 1
