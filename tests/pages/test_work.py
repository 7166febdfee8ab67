import pytest

from core.pipeline.examples.team import simulate_team


@pytest.fixture
def page(empty):
    log = simulate_team().query("time < '2025-02-20'").to_csv(index=False).encode()
    return empty.upload("team.csv", log).open("work").settle()


def test_a_group_opens_into_its_people_and_the_away_reach_the_report(page):
    assert "on one person" in page.text
    assert "dev-" in page.set("selectbox", "Show", 1).charts["who-does-what"]["figure"]
    page.tab("work", "If they were away").set("multiselect", "Who is away", ["dev-53"])
    assert "Without dev-53" in page.text and b"Without dev-53" in page.download("Report")
    page.set("toggle", "Pseudonyms", True)
    assert "Without person-" in page.text and b"dev-53" not in page.sent + page.download("Recipe")


def test_the_network_downloads_and_teams_open_on_groups(page):
    assert page.tab("work", "Hand-overs").download("Network as CSV").startswith(b"from,to,count")
    page.tab("work", "Teams").settle().click("Tune and name the teams on Groups")
    assert page.workspace.loaded.settings.distance == "together" and "teams" in page.text
