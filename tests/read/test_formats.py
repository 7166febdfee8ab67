import gzip
import random
from datetime import datetime, timedelta, timezone

import pyarrow as pa
import pytest

from core.base.errors import InputError
from core.read.files.readers import read_side_table
from core.read.formats.workbooks import sheet_names
from core.read.sources.source import Source
from tests.read.samples import (
    CSV,
    FORMATS,
    HEADER,
    RECORDS,
    ROWS,
    as_json_lines,
    as_parquet,
    as_xlsx,
    as_zip,
)
from tests.read.support import digest, noted, read, refusal, spelled, table
from tests.read.test_properties import check_invariants, damaged
from tests.read.xls_samples import as_xls

LOG = [HEADER, *ROWS]
PEOPLE = [["user", "role"], ["007", "spy"]]


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_gives_the_log_of_its_csv_twin(kind):
    twin = read(CSV)
    assert twin.actors == ("007", "7", "NA")
    for data in (FORMATS[kind], as_zip({"a": gzip.compress(FORMATS[kind])})):
        assert digest(read(data)) == digest(twin)


@pytest.mark.parametrize("kind", FORMATS)
def test_any_damage_gives_a_log_or_an_input_error(kind):
    rng = random.Random(kind)
    refused = 0
    for _ in range(12 if kind in ("xlsx", "ods") else 60):
        data = bytearray(FORMATS[kind])
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            check_invariants(read(rng.choice([bytes(data), damaged(FORMATS[kind], rng)])))
        except InputError:
            refused += 1
    assert refused


@pytest.mark.parametrize("kind", FORMATS)
def test_a_cut_off_file_is_refused(kind):
    assert "cut off" in str(refusal(FORMATS[kind][:-2]))


def test_an_excel_97_workbook_gives_the_log_of_its_csv_twin():
    data = as_xls([["Activity report"], [], *LOG])
    assert digest(read(data)) == digest(read(CSV))
    assert sheet_names(Source("a", data)) == ["Log"]
    assert "damaged" in str(refusal(data[:1600]))


def test_a_sheet_with_titles_and_a_margin_names_its_own_rows():
    rows = [[], ["Activity report"], [], *LOG, [None, "lost", ROWS[0][2]]]
    log = read(as_xlsx({"Log": [[None, *row] for row in rows]}))
    assert digest(log)[:3] == digest(read(CSV))[:3]
    assert noted(log, "no actor (row 9)")


def test_a_merged_cell_speaks_for_each_row():
    data = as_xlsx({"Log": LOG}, lambda sheet: sheet.merge_cells("A2:A4"))
    assert table(data).cells["user"].tolist() == ["007"] * 4


def test_the_only_sheet_that_can_be_a_log_is_taken():
    log = read(as_xlsx({"Empty": [], "People": PEOPLE, "Events": LOG}))
    assert len(log.activity) == 4 and noted(log, "sheet 'Events'")


def test_rival_sheets_are_a_question():
    data = as_xlsx({"March": LOG[:4], "April": [HEADER, ROWS[3]]})
    assert sheet_names(Source("a", data)) == ["March", "April"]
    assert sheet_names(Source("a", CSV)) == []
    for error in (refusal(data), refusal(data, sheet="May")):
        assert error.setting == "sheet" and "'March' and 'April'" in str(error)
    assert read(data, sheet="april").activities == ("close",)


@pytest.mark.parametrize("other", [[["About"], ["Ask HR"]], LOG])
def test_labels_come_from_the_first_sheet_that_can_hold_them(other):
    roles = [["user", "role"], ["007", "spy"]]
    book = as_xlsx({"Other": other, "Roles": roles, "Last year": [roles[0], ["007", "clerk"]]})
    labels = read_side_table([Source("staff.xlsx", book)])
    assert labels.cells["role"].tolist() == ["spy"] and noted(labels, "sheet 'Roles'")


def test_a_faulty_file_of_labels_points_to_no_setting():
    with pytest.raises(InputError, match=r"staff\.xlsx is empty") as caught:
        read_side_table([Source("staff.xlsx", as_xlsx({"Roles": []}))])
    assert caught.value.setting is None


def test_json_values_stay_as_written():
    cells = table(
        '{"user": {"id": 12345678901234567890}, "tags": ["a", 1.50], "ok": true}\n\n'
        '{"user": {"id": null}, "late": "x"}'
    ).cells
    assert cells.to_dict("list") == {
        "user.id": ["12345678901234567890", ""],
        "tags": ["a, 1.50", ""],
        "ok": ["true", ""],
        "late": ["", "x"],
    }


def test_json_with_comment_lines_and_a_fence():
    pasted = b"```json\n// exported today\n" + FORMATS["json lines"] + b"\n```\n"
    assert digest(read(pasted)) == digest(read(CSV))


def test_json_faults_name_their_line():
    assert noted(read(as_json_lines([*RECORDS, {"action": "x"}])), "no actor (line 5)")
    assert "not valid JSON (line 2)" in str(refusal('{"a": 1}\n{"a": oops}\n{"a": 2}'))


def test_parquet_types():
    late = datetime(2024, 3, 25, 23, 30, tzinfo=timezone(timedelta(hours=-5)))
    columns = {
        "user": [{"id": 1e15}, {"id": 7.0}],
        "action": pa.array(["a", "b"]).dictionary_encode(),
        "time": [late, late],
        "tags": [["x", "y"], None],
    }
    log = read(as_parquet(columns))
    assert log.actors == ("1000000000000000", "7")
    assert spelled(log.local)[0] == "2024-03-25T23:30:00"
    assert spelled(log.instant)[0] == "2024-03-26T04:30:00"
    assert table(as_parquet(columns)).cells["tags"].tolist() == ["x, y", ""]


def test_jira_export():
    export = (
        "Summary,Issue key,Status,Assignee,Created,Comment,Comment\n"
        'Crash,A-1,Done,ann,12/Mar/24 3:05 PM,"first\n\nsecond, too",ok\n'
        "Typo,A-2,Open,bob,13/Mar/24 12:10 AM,,\n"
    )
    cells = table(export).cells
    assert cells.iloc[0, -2:].to_dict() == {"Comment": "first\n\nsecond, too", "Comment (2)": "ok"}
    assert spelled(read(export).local) == ["2024-03-12T15:05:00", "2024-03-13T00:10:00"]


@pytest.mark.parametrize("form", ["%d/%m/%Y %H:%M:%S", "%m/%d/%y %I:%M:%S %p", "%d-%b-%Y %H.%M.%S"])
@pytest.mark.parametrize("odd", ["", "soon", " 9:00", "31/31/2024 9:00"])
def test_a_long_column_of_times_is_read_exactly(form, odd):
    times = [datetime(2024, 3, 1) + timedelta(seconds=2711 * step) for step in range(1200)]
    log = read(f"user,action,time\nann,a,{odd}\n" + "".join(f"ann,a,{t:{form}}\n" for t in times))
    assert spelled(log.local) == [time.isoformat() for time in times]
    assert sum(log.dropped.values()) == 1
