import gzip

import pytest

from core.base.errors import InputError
from core.base.progress import listening
from core.model.settings import Settings
from core.read.files.readers import read_table
from core.read.sources.source import Source
from tests.read.support import digest, noted, read, refusal, sessions, table

CLEAN = """\
user,action,time
Zoë,open,2024-03-12 09:00
Renée,café,2024-03-12 09:30
Zoë,close,2024-03-12 10:00
"""
HEADER, BODY = CLEAN.split("\n", 1)

TWINS = {
    "semicolon": CLEAN.replace(",", ";"),
    "tab": CLEAN.replace(",", "\t"),
    "bar": CLEAN.replace(",", "|"),
    "cr": CLEAN.replace("\n", "\r"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "doubled cr": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    **{e: CLEAN.encode(e) for e in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]},
    "gzip": gzip.compress(CLEAN.encode("utf-16")),
    "combining accents": CLEAN.replace("ë", "e\u0308", 1),
    "invisible characters": CLEAN.replace("Zoë", "Zo\u200bë\u00a0\0", 1),
    "title": "Activity report\n\n" + CLEAN,
    "padded title": "Activity report,,\n,,\n" + CLEAN,
    "dated title": "Exported,by Ann,2024-04-01\n" + CLEAN,
    "title block": "Export,,\nFrom,,2024-03-01\nTo,,2024-03-31\n\n" + CLEAN,
    "wide title": "Report,March,Sales\n" + CLEAN,
    "title with commas": "Sales, March, all staff\n" + CLEAN.replace(",", ";"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": "\n\n" + CLEAN.replace("\nZ", "\n \nZ") + ",,\n\n",
    "headers in any case": " USER , Action,TIME \n" + BODY,
    "repeated header": CLEAN.replace("Renée", HEADER + "\nRenée"),
    "spaces": CLEAN.replace(",", " , "),
    "spaces before quotes": CLEAN.replace(",open,", ', "open", '),
    "trailing delimiters": CLEAN.replace("\n", ",,\n"),
    "trailing delimiters in rows": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "short rows": HEADER + ",remark\n" + BODY,
}


def test_clean_file():
    assert sessions(read(CLEAN)) == [
        ("Renée", "2024-03-12", ["café"]),
        ("Zoë", "2024-03-12", ["open", "close"]),
    ]


@pytest.mark.parametrize("form", TWINS)
def test_untidy_file_reads_like_its_clean_twin(form):
    assert digest(read(TWINS[form])) == digest(read(CLEAN))


def test_encoding_and_delimiter_can_be_named():
    data = CLEAN.replace("Zoë", "Юля").replace("é", "e").replace(",", "^").encode("cp1251")
    assert read(data, encoding="cp1251", delimiter="^").actors == ("Renee", "Юля")
    assert refusal(data, encoding="utf-8").setting == "encoding"
    assert refusal(data, encoding="klingon").setting == "encoding"
    assert refusal(CLEAN, delimiter="::").setting == "delimiter"


def test_a_guessed_code_page_is_noted():
    assert noted(read(CLEAN.encode("cp1252")), "Windows-1252")
    assert not noted(read(CLEAN.replace("é", "e").replace("ë", "e")), "1252")


def test_decimal_commas_do_not_hide_semicolons():
    cells = table("who;cost;rate\nann;1,5;2,5\nbob;3,5;4,5\n").cells
    assert cells["cost"].tolist() == ["1,5", "3,5"]


def test_ids_stay_text():
    ids = ["007", "7", "7.0", "<b>", "=1+1", "NA", "null"]
    log = read("user,action,time\n" + "".join(f"{i},open,2024-03-12\n" for i in ids))
    assert list(log.actors) == ids


def test_headers_are_unique():
    assert list(table(",tag, tag ,tag\n1,a,b,c\n").cells) == [
        "Column 1",
        "tag",
        "tag (2)",
        "tag (3)",
    ]


def test_first_row_of_a_file_without_a_header_is_an_event():
    log = read(BODY, actor="column 1", activity=("column 2",))
    assert sessions(log) == sessions(read(CLEAN))


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_lines_count_titles_blanks_and_multi_line_cells(end):
    text = 'Title\n\na,b,c\n1,"x\n\ny",1\n\n2,"short\nrow"\n3,z,3\n'
    found = table(text.replace("\n", end))
    assert found.cells["b"].tolist() == ["x\n\ny", "short\nrow", "z"]
    assert found.lines.tolist() == [4, 8, 10]
    assert found.where([0, 2]) == "lines 4 and 10"


def test_lines_stay_right_across_parser_blocks():
    rows = [f"{number},{'x' * 100},y" for number in range(60_000)]
    rows[50_000], rows[55_000] = "50000,short", '55000,"two\nlines",y'
    found = table("a,b,c\n" + "\n".join(rows))
    assert found.cells["a"].tolist() == [str(number) for number in range(60_000)]
    assert found.where([50_000, 59_999]) == "lines 50002 and 60002"


def test_a_very_long_cell_is_read():
    cell = "word\n" * 40_000
    assert table(f'a,b\n1,2\n3,4\n5,"{cell}"\n').cells["b"].iloc[-1] == cell


def test_row_with_an_unquoted_delimiter_is_left_out():
    log = read(CLEAN + "Lee,Sam,open,2024-03-12 11:00\n")
    assert (log.rows_read, log.dropped) == (4, {"too many cells": 1})
    assert noted(log, "line 5")


def test_short_rows_are_noted():
    assert noted(read(CLEAN + "Lee,open\n"), "fewer cells than headers (line 5)")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        (HEADER, "no rows"),
        (HEADER + "\n,,\n", "no rows"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "cut off"),
        (b"\x1f\x8b not really", "damaged"),
        ("\n<!DOCTYPE html><html><body>Sign in</body></html>", "web page"),
        (b"PK\x03\x04" + bytes(40), "zip"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not look like text"),
        (CLEAN.replace("café", '"café'), "quotation mark on line 3"),
        (CLEAN.replace("open", '"open').replace("close", '"close'), "quotation mark on line 2"),
        (HEADER + "\n" + BODY.replace("\n", ",x\n"), "more cells than headers"),
    ],
)
def test_refusal_names_the_cause(content, cause):
    assert cause in str(refusal(content))


def test_sources(tmp_path):
    (tmp_path / "log.xes").write_text(CLEAN, encoding="utf-8")
    source = Source.from_path(tmp_path / "log.xes")
    assert len(read_table([source], Settings()).cells) == 3
    with pytest.raises(InputError, match=r"absent\.csv cannot be opened"):
        Source.from_path(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="folder"):
        Source.from_path(tmp_path)


def test_reading_reports_progress():
    tasks = set()
    with listening(lambda task, share: tasks.add(task)):
        read(CLEAN)
    assert tasks == {"Reading log.csv", "Finding events"}
