import pytest

from tests.logs import log_of

TABS = ["Groups", "One person", "Side by side", "Misfits"]


@pytest.fixture
def explain(loaded):
    return loaded.open("explain")


def tab(page, name):
    page.app.session_state["explain"] = name
    return page.run()


def test_a_name_reaches_the_other_pages_and_can_be_taken_back(explain):
    automatic = explain.widget("text_input", "Name of group 2").value
    explain.set("text_input", "Name of group 2", "<b>Testers")
    assert "&lt;b&gt;Testers" in explain.open("groups").text
    explain.open("explain").set("text_input", "Name of group 2", "")
    assert explain.widget("text_input", "Name of group 2").value == automatic


def test_the_person_follows_the_selection(explain):
    for name in ("p0007", "p0011"):
        explain.workspace.selected = frozenset({name})
        assert tab(explain, "One person").widget("selectbox", "Person").value == name
    assert "timeline" in explain.charts and "The tree covers" in explain.text


def test_side_by_side_says_when_a_distance_has_no_parts(explain):
    assert set(tab(explain, "Side by side").charts) == {
        "mix",
        "distance-by-activity",
        "distance-by-pair",
    }
    explain.workspace.change(distance="ged")
    assert set(tab(explain, "Side by side").charts) == {"mix"}
    assert "cannot be split" in explain.text


def test_tree_distances_join_the_vote_in_the_background(empty, teams):
    log = teams.assign(team=teams["team"].mask(teams["user"] == "p0000", "t1"))
    empty.upload("log.csv", log.to_csv(index=False).encode()).open("explain")
    assert tab(empty, "Misfits").workspace.jobs._jobs["opinions"].done.wait(30)
    (row,) = tab(empty, "Misfits").app.dataframe[-1].value.to_dict("records")
    assert row["id"] == "p0000" and row["distances that agree"].endswith("of 9")


@pytest.mark.parametrize(
    ("log", "settings", "says"),
    [
        (log_of(a=["x"], b=["y"], c=["z"]), {}, "No single trait"),
        (log_of(a=["xy"], b=["xy"], c=["xy"]), {}, "none to compare with"),
        (
            log_of(a=["xy"], b=["yz"], c=["zx"]).drop(columns="time").assign(session="s"),
            {"method": "dbscan", "eps": 1e-6},
            "No groups were found",
        ),
    ],
)
def test_every_tab_draws_for_three_people(empty, log, settings, says):
    empty.upload("log.csv", log.to_csv(index=False).encode())
    empty.workspace.change(**settings)
    assert says in empty.open("explain").text
    for name in TABS:
        assert not tab(empty, name).errors


def test_long_names_in_a_table_show_where_they_differ_from_everyone(empty, teams):
    long = teams.assign(user="x" * 40 + teams["user"] + "y" * 40)
    page = empty.upload("long.csv", long.to_csv(index=False).encode()).open("explain")
    names = page.tab("explain", "One person").members["id"]
    assert names.is_unique and names.str.len().max() <= 32 and names.str.contains("p00").all()
