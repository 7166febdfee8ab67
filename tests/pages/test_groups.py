import pytest

from core import cluster
from core.methods.clustering.registry import METHODS
from tests.logs import log_of
from tests.registries import DISTANCES


@pytest.fixture
def groups(loaded):
    return loaded.open("groups")


def test_without_data_it_offers_the_example(empty):
    empty.open("groups").click("Try a simulated team")
    assert len(empty.members) == 83 and "Simulated" in empty.text


def test_opens_at_the_suggested_k_with_the_same_groups_as_python(groups, teams):
    assert groups.widget("slider", "Number of groups").value == 3
    assert {"dendrogram", "silhouette", "map", "purity"} <= set(groups.charts)
    assert groups.members.sort_index()["group"].tolist() == cluster(teams).members["group"].tolist()


def test_a_redraw_sends_no_k_that_could_undo_the_first_gesture(groups):
    slider = groups.run().widget("slider", "Number of groups").proto
    assert list(slider.default) == [3] and not slider.set_value


def test_choices_survive_a_change_of_page(groups):
    groups.set("slider", "Number of groups", 5).set("selectbox", "Method", "ward")
    groups.open("data").open("groups")
    assert groups.members["group"].nunique() == 5
    assert groups.widget("selectbox", "Method").value == "ward"


def test_every_distance_and_method_draws(groups):
    for name, keys in {
        "Distance": DISTANCES["people"][:-1],
        "Method": METHODS,
    }.items():
        for key in keys:
            groups.set("selectbox", name, key)
            assert not groups.errors and len(groups.members) == 36


def test_the_study_preset_shows_what_the_trees_cover(groups):
    groups.click("Use the study's method")
    assert groups.widget("selectbox", "Distance").value == "cophenetic"
    assert "trees cover" in groups.text


def test_a_k_that_another_distance_cannot_give_falls_back(empty):
    log = log_of(a=["ab"], b=["ba"], c=["ab", "ba"], d=["cd"], e=["dc"], f=["cd", "dc"])
    empty.upload("log.csv", log.to_csv(index=False).encode()).open("groups")
    empty.set("slider", "Number of groups", 5).set("selectbox", "Distance", "l1")
    assert not empty.errors and empty.members["group"].nunique() == 2


def test_search(groups):
    assert len(groups.set("text_input", "Search", "T1").members) == 12
    assert len(groups.set("text_input", "Search", "(").members) == 0


@pytest.mark.parametrize(
    ("tab", "chart"),
    [("Groups by label", "labels"), ("Silhouettes", "silhouettes"), ("Distances", "distances")],
)
def test_tabs_draw_only_when_open(groups, tab, chart):
    assert chart not in groups.charts
    groups.app.session_state["details"] = tab
    assert chart in groups.run().charts


def test_a_value_that_the_browser_sends_late_is_not_taken_for_a_choice(groups):
    stale = groups.app._tree.get_widget_states()
    groups.workspace.change(k=5)
    groups.run().app._run(stale)
    assert groups.workspace.loaded.settings.k == 5
