import pytest

from tests.pages.driver import Dashboard


@pytest.fixture
def empty():
    return Dashboard()


@pytest.fixture
def loaded(empty, teams_csv):
    return empty.upload("teams.csv", teams_csv.read_bytes())
