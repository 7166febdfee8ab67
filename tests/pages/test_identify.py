import pytest

from tests.logs import individuals, log_of


@pytest.fixture
def page(empty):
    return empty.upload("log.csv", individuals().to_csv(index=False).encode()).open("identify")


def test_it_opens_with_an_answer(page):
    assert "point to the right person" in page.text and "Nobody was named" in page.settle().text
    assert len(page.charts) == 2 and "by-person" in page.charts


def test_unknown_sessions_and_a_bad_file_after_them(page):
    page.tab("identify", "Sessions with no owner")
    page.upload("new.csv", individuals()[:20].drop(columns="user").to_csv(index=False).encode())
    page.settle()
    assert page.members["answer"].tolist() == ["p0000"]
    page.upload("bad.csv", b"").settle()
    assert "bad.csv" in page.errors and page.members["answer"].tolist() == ["p0000"]
    page.upload("other.csv", b"a,b\n1,2\n3,4\n").settle()
    assert "same names as in the first log" in page.errors and "Choose" not in page.errors


def test_too_few_sessions_is_explained(empty):
    empty.upload("log.csv", log_of(a=["x"], b=["y"], c=["z"]).to_csv(index=False).encode())
    assert "some to learn from" in empty.open("identify").errors
