import pandas as pd
import pytest

from core.base.errors import InputError
from core.kinds.modules import known
from core.kinds.modules.known import KnownPairs
from core.model.settings import Settings
from core.read.files.readers import read_table
from core.read.outcomes.reader import read_outcomes
from core.read.sources.source import Source
from core.read.tables.frames import table_from_frame

COURSES = pd.DataFrame(
    {
        "course": ["M 1", "M 2", "M 3", "M 4", "M 5", "M 6"],
        "student": "s",
        "grade": 1,
        "topic": ["x", "y", "x", "x", None, None],
        "year": [1, 1, 1, 2, 1, 1],
    }
)
OUTCOMES = read_outcomes(table_from_frame(COURSES), Settings())


def find(text=None, **options):
    table = text and read_table([Source("pairs.csv", text.encode())], Settings())
    return KnownPairs.of(OUTCOMES, Settings(**options), table)


@pytest.mark.parametrize("header", ["", "first,second\n"])
def test_a_file_may_have_a_header(header):
    found = find(header + "M 2,M 1\nM 1,M 2\nM3,M 6\nM 4,M 4\nM 1,Zoology\n")
    assert found.pairs.tolist() == [[0, 1], [2, 5]]
    assert "Left out 1 pair of pairs.csv, for naming unknown modules: 'Zoology'." in found.notes


def test_a_file_that_names_no_modules_is_refused():
    with pytest.raises(InputError, match="two columns of modules"):
        find("a,b\nc,d\n")


def test_a_rule_needs_every_attribute_to_agree_and_blanks_never_do():
    assert find(similar_by="topic").pairs.tolist() == [[0, 2], [0, 3], [2, 3]]
    assert find(similar_by=("Topic", "year")).pairs.tolist() == [[0, 2]]


def test_a_rule_that_is_too_wide_is_refused(monkeypatch):
    monkeypatch.setattr(known, "MOST_PAIRS", 9)
    with pytest.raises(InputError, match="makes 10 pairs"):
        find(similar_by="year")


def test_an_unknown_attribute_is_refused_with_the_choice():
    with pytest.raises(InputError, match="'topic' and 'year'"):
        find(similar_by="name")


def test_the_sources_add_up():
    found = find("M 1,M 2\nM 1,M 3\n", similar_pairs=[("M 6", "M 5", "M 4"), ("M 1", "Gone")])
    assert found.pairs.tolist() == [[0, 1], [0, 2], [3, 4], [3, 5], [4, 5]]
    assert "'Gone'" in found.notes[-1]
