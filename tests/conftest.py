import pytest

from tests.logs import mix_teams


@pytest.fixture(scope="session")
def teams():
    """36 people in three teams, named in the column `team`."""
    return mix_teams()


@pytest.fixture
def teams_csv(teams, tmp_path):
    path = tmp_path / "teams.csv"
    teams.to_csv(path, index=False)
    return path


@pytest.fixture(scope="session", autouse=True)
def _secret_of_its_own(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOGKIN_SECRET_FILE", str(tmp_path_factory.mktemp("home") / "secret"))
        yield
