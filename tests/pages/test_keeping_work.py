"""One change never takes the user's other choices with it, and controls show what is in force."""

import pytest

from core.pipeline.examples.college import college_source
from core.pipeline.examples.commits import simulate_commits
from tests.logs import individuals, log_of, mix_teams


def csv(table):
    return table.to_csv(index=False).encode()


def choices(page):
    page.open("groups")
    boxes = (page.widget("selectbox", label).value for label in ("Distance", "Method"))
    return *boxes, page.app.main.slider[0].value


def tuned(page, distance):
    page.open("groups").set("selectbox", "Distance", distance).set("selectbox", "Method", "average")
    page.app.main.slider[0].set_value(4)
    return page.run()


@pytest.fixture
def commits(empty):
    return empty.upload("commits.csv", csv(simulate_commits()[:200].assign(hours=1)))


@pytest.fixture
def grades(empty):
    return empty.upload("grades.csv", college_source().data)


@pytest.mark.parametrize("other", ["texts", "modules"])
def test_each_kind_keeps_its_own_choices(empty, teams, other):
    page = empty.upload("log.csv", csv(teams.assign(message="fix the " + teams["activity"])))
    tuned(page, "l1").open("explain").set("text_input", "Name of group 1", "Night shift")
    page.open("data").set("selectbox", "A session", "(ends at a pause)")
    page.set("button_group", "What to group", other).set("button_group", "What to group", "people")
    assert page.widget("number_input", "Minutes").value == 30
    assert choices(page) == ("l1", "average", 4) and "Night shift" in page.text


def test_another_effort_column_keeps_the_topics(commits):
    tuned(commits, "jaccard").open("data").set("selectbox", "Effort", "lines")
    assert choices(commits.set("selectbox", "Effort", "hours")) == ("jaccard", "average", 4)


def test_a_marked_pair_keeps_the_groups(grades):
    tuned(grades, "l1").workspace.change(similar_pairs=[grades.workspace.loaded.items.ids[:2]])
    assert choices(grades) == ("l1", "average", 4)


def test_second_uploads_outlast_pseudonyms(empty):
    page = empty.upload("log.csv", csv(individuals())).open("identify")
    page.tab("identify", "Sessions with no owner")
    page.upload("new.csv", csv(individuals()[:20].drop(columns="user"))).settle()
    (answer,) = page.set("toggle", "Pseudonyms", True).settle().settle().members["answer"]
    assert answer.startswith("person-")


def test_undo_takes_back_an_upload_and_an_example(loaded, teams):
    tuned(loaded, "l1").open("data").upload("next.csv", csv(teams[:2400]))
    assert choices(loaded.click("Undo")) == ("l1", "average", 4)
    loaded.open("data").click("Try a simulated college")
    assert choices(loaded.open("data").click("Undo")) == ("l1", "average", 4)


def test_merged_labels_reach_groups_misfits_and_the_report(loaded):
    loaded.workspace.change(merged_labels=[("t0", "t2")], k=3)
    assert set(loaded.open("groups").members["team"]) == {"t0 + t2", "t1"}
    assert b"t0 + t2" in loaded.download("Report").partition(b"<script")[0]


def test_merged_topics_and_the_measure_reach_groups_and_the_report(commits):
    page = commits.open("topics").set("slider", "Number of topics", 5)
    first, second = page.members["topic"][:2]
    page.tab("topics", "Texts").set("selectbox", "Topic", first).set(
        "selectbox", "Merge with", second
    )
    page.set("selectbox", "Count effort in", "texts")
    assert page.open("groups").members["group"].nunique() == 4
    report = page.download("Report").decode()
    assert "Four groups, after your merges" in report and "% of the texts are about" in report


def test_a_refused_preset_leaves_the_groups_and_their_controls(grades):
    before = choices(grades)
    assert "needs known-similar pairs" in grades.click("Use the study's method").errors
    assert choices(grades) == before


def test_dates_can_be_cleared_after_the_time_column(loaded):
    loaded.set("date_input", "From", "2024-01-05").set("selectbox", "A session", "team")
    loaded.set("selectbox", "When", "")
    assert "date" in loaded.errors and not loaded.set("date_input", "From", None).errors


def test_two_groups_with_one_name_stay_apart(loaded):
    page = loaded.open("explain")
    for group in (1, 2):
        page.set("text_input", f"Name of group {group}", "Same")
    box = page.tab("explain", "Group models").settle().widget("selectbox", "Model of")
    assert len(set(box.options)) == 3 and sum("Same" in name for name in box.options) == 2


def test_the_minimum_of_events_follows_a_date_filter(empty):
    page = empty.upload("log.csv", csv(log_of(**{name: ["abcabc"] * 6 for name in "abcd"})))
    assert page.widget("number_input", "Fewest events per person").value == 30
    page.set("date_input", "From", "2024-01-05")
    assert page.widget("number_input", "Fewest events per person").value == 10


def test_the_preset_takes_the_radius_of_another_distance_away(empty):
    page = empty.upload("log.csv", csv(mix_teams(people=9, sessions=4))).open("groups")
    page.set("selectbox", "Method", "dbscan").set("number_input", "Radius (eps)", 0.123)
    page.click("Use the study's method").set("selectbox", "Method", "dbscan")
    radius = page.widget("number_input", "Radius (eps)").value
    assert radius != 0.123 and f"radius of {radius:.3g}." in " ".join(
        page.workspace.loaded.result().notes
    )


def test_other_pages_say_that_a_new_file_waits(loaded):
    loaded.upload("odd.csv", b"x,y\n1,2\n3,4\n").open("groups")
    assert "This is still teams.csv" in loaded.errors and len(loaded.members) == 36


def test_a_wrong_activity_column_can_be_removed_first(loaded):
    assert loaded.set("multiselect", "Did what", []).widget("multiselect", "Did what").value == []
    loaded.set("multiselect", "Did what", ["team"])
    assert loaded.workspace.loaded.items.log.activities == ("t0", "t1", "t2")
