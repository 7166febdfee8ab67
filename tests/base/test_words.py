import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.words import some_of, told_apart


def test_long_names_that_differ_in_the_middle_show_where():
    names = [f"accounts.payable.{city}.clerk@example.org" for city in ("berlin", "lisbon")]
    berlin, lisbon, short = told_apart([*names, "ana"], 20)
    assert "berl" in berlin and "lisb" in lisbon and short == "ana"


@pytest.mark.parametrize("most", [15, 24, 44])
@settings(derandomize=True, max_examples=50)
@given(middles=st.lists(st.text("ab…", max_size=40), min_size=1, max_size=12))
def test_shortened_names_fit_and_equal_ones_stay_equal(most, middles):
    names = [f"{'x' * 50}{middle}{'y' * 50}" for middle in middles]
    shown = told_apart(names, most)
    assert max(map(len, shown)) <= most
    assert len(set(zip(names, shown, strict=True))) == len(set(names))
    assert (len(set(shown)) > 1) == (len(set(names)) > 1)


def test_a_part_is_counted_beside_the_whole():
    assert some_of(61, 1069, "person", "people") == "61 of 1,069 people"
    assert some_of(3, 3, "text") == "3 texts"
