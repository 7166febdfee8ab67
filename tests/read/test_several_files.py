import pytest

from core.base.errors import InputError
from core.model.settings import Settings
from core.read.events.reader import read_events
from core.read.files.paths import sources_at
from core.read.files.readers import read_table
from core.read.sources.source import Source
from tests.read.samples import CSV, FORMATS, HEADER, ROWS, as_csv, as_xlsx, as_zip
from tests.read.support import digest, noted, read, spelled
from tests.repositories import put, repository


def together(*files, **settings):
    sources = [Source(name, data) for name, data in zip("abc", files, strict=False)]
    return read_events(read_table(sources, Settings(**settings)), Settings(**settings))


def at(*times):
    return as_csv([HEADER, *(["ann", "open", time] for time in times)])


def test_columns_agree_up_to_order_case_and_spacing(tmp_path):
    first = as_csv([HEADER, *ROWS[:2]])
    second = as_xlsx({"Log": [["Time ", "ACTION", "User"], *(row[::-1] for row in ROWS[2:])]})
    (tmp_path / "part2.csv").write_bytes(first)
    (tmp_path / "part10.xlsx").write_bytes(second)
    (tmp_path / "~$part10.xlsx").write_bytes(b"lock")
    sources = sources_at(tmp_path)
    assert [source.name for source in sources] == ["part2.csv", "part10.xlsx"]
    folder = read_events(read_table(sources, Settings()), Settings())
    for log in (together(first, second), read(as_zip({"a": first, "b": second})), folder):
        assert digest(log) == digest(read(CSV))


def test_different_columns_are_named():
    with pytest.raises(InputError, match=r"Only a has 'user'\. Only b has 'who'"):
        together(CSV, CSV.replace(b"user", b"who"))


def test_a_copy_counts_once():
    log = together(CSV, FORMATS["zip"])
    assert len(log.activity) == 4 and noted(log, "log.csv is the same file as a")


def test_line_references_name_the_file():
    log = together(CSV, at("2024-01-01", ""), at("", "2024-01-02"))
    assert noted(log, "(line 3 of b, and 1 in other files)")


@pytest.mark.parametrize(
    ("first", "second", "settings", "days"),
    [
        (["25/03/2024", "01/04/2024"], ["05/06/2024", "05/26/2024"], {}, "03-25 04-01 05-06 05-26"),
        (["2024-03-25"], ["1711497600"], {}, "03-25 03-27"),
        (["25/03/2024"], ["01/04/2024"], {}, "03-25 04-01"),
        (["03/25/2024"], ["01.04.2024"], {"time_format": "day-first"}, "03-25 04-01"),
        (["2024-03-25"], ["01.04.2024"], {"time_format": "%d.%m.%Y"}, "03-25 04-01"),
    ],
)
def test_each_file_has_its_own_time_format(first, second, settings, days):
    log = together(at(*first), at(*second), **settings)
    assert [day[5:] for day in spelled(log.local, "D")] == days.split()


def test_a_file_borrows_no_order_from_one_that_is_written_differently():
    with pytest.raises(InputError, match=r"In b: .* two ways"):
        together(at("03/25/2024"), at("01.04.2024"))


def test_overlapping_exports_count_each_row_once():
    days = [f"2024-01-{day:02}" for day in (1, 2, 3, 3, 4, 5)]
    log = together(at(*days[:5]), at(*days[2:]))
    assert spelled(log.local, "D") == days and noted(log, "3 rows that an earlier file has too")
    assert len(together(at(*days[:3]), at(*days[3:])).activity) == 6


@pytest.mark.parametrize(
    "extra",
    [
        {"feb.json": '[{"user": "zoe", "action": "open", "time": "2024-02-01"}]'},
        {"2024/feb.csv": "user,action,time\nzoe,open,2024-02-01\n"},
        {"feb.txt": "user,action,time\nzoe,open,2024-02-01\n"},
        {"audit.csv.1": "user,action,time\nzoe,open,2024-02-01\n", "export.py": "import csv"},
        {"notes.txt": "Exported on Monday"},
        {"about.txt": "These are the logs\nthat the help desk\nsent us in March\n"},
    ],
)
def test_a_folder_of_logs_in_a_repository_is_the_logs(tmp_path, extra):
    repository(tmp_path, [("dev <dev@example.org>", "1700000000 +0000", "Start", put("a.py", ""))])
    code = {"../src/a.py": "", "../src/package.json": '{"name": "a", "author": "b"}'}
    for name, text in ({"jan.csv": CSV.decode()} | extra | code).items():
        (tmp_path / "logs" / name).resolve().parent.mkdir(exist_ok=True)
        (tmp_path / "logs" / name).write_text(text)
    actors = read_events(read_table(sources_at(tmp_path / "logs"), Settings()), Settings()).actors
    assert set(actors) == {*read(CSV).actors, *["zoe"] * ("zoe" in str(extra))}
    assert read_table(sources_at(tmp_path / "src"), Settings()).is_history
