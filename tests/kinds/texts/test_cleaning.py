import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import InputError, inspect
from core.read.texts.cleaning import first_line, split_prefix, words


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Fix the parseHTTPResponse of user_id", "fix parse http response user id"),
        ("PROJ-123: revert 3fa9c1d, fixes #12 (#99)", "revert"),
        ("Bump UTF-8 codec to v1.2.3 see https://x.example/y", "bump utf codec see"),
        ("Add cache Signed-off-by: A B <a@b.example>", "add cache"),
        ("Thanks @someone [skip ci]", "thanks"),
        ("Größe für die Datei geändert", "grösse datei geändert"),
        ("Исправлена ошибка в поиске", "исправлена ошибка поиске"),
        ("修复登录", "修复 复登 登录"),
        ("खोज सुधार", "खोज सुधार"),
        ("... 42 🎉", ""),
    ],
)
def test_words(line, expected):
    assert " ".join(words(line)) == expected


def test_first_line_and_prefix():
    assert first_line("\n Title \r\n\nBody") == "Title"
    assert split_prefix("Fix(api)!: crash") == ("fix", "api crash")
    assert split_prefix("parser: crash") == (None, "parser: crash")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text())
def test_any_text_gives_words_without_spaces(text):
    assert all(word and not set(word) & set(" \n") for word in words(first_line(text)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_one_text_per_line(tmp_path, encoding):
    lines = ["Fix café menu, again", 'Add "quoted; text', "", "Remove the user", "Tidy a, b, and c"]
    (tmp_path / "log.txt").write_bytes("\r\n".join(lines).encode(encoding))
    read = inspect(tmp_path / "log.txt")
    assert (read.rows_read, read.texts, read.distinct) == (4, 4, 4)


def test_a_column_with_a_header_is_a_table(tmp_path):
    (tmp_path / "log.csv").write_text('message\n"Fix a, b"\nAdd the cache\nRemove the cache\n')
    assert inspect(tmp_path / "log.csv").texts == 3


def test_an_unknown_text_column_lists_the_others(teams):
    with pytest.raises(InputError, match="'activity'"):
        inspect(teams, kind="texts")


@pytest.mark.parametrize("last", ["", "Total,7.5", ",7.5"])
@pytest.mark.parametrize("hours", ["2.5", "2.5E+00", "\uff12.\uff15", '"2,5"'])
def test_effort_as_spreadsheets_write_it(tmp_path, hours, last):
    rows = f"summary,hours\nFix the menu,{hours}\nAdd a menu,1\nMove the menu,4\n{last}"
    (tmp_path / "tasks.csv").write_text(rows, encoding="utf-8")
    assert inspect(tmp_path / "tasks.csv").effort == 7.5
