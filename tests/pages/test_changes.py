from datetime import date

from core.pipeline.examples.team import simulate_team


def test_a_renaming_can_be_merged_and_a_date_chosen(empty):
    page = empty.upload("team.csv", simulate_team().to_csv(index=False).encode()).open("changes")
    assert "shifted once" in page.settle().text and "those-who-changed" in page.charts
    page.tab("changes", "Shifts of the log").click("Merge each with its new name")
    assert "shifted" not in page.settle().text
    page.tab("changes", "Before and after").set("date_input", "Date", date(2025, 2, 3))
    assert "Before and after 3 February 2025" in page.text
