import pytest

from tests.logs import SECRET, with_real_names


def everything_shown(dashboard):
    """Each page with each of its tabs open, as sent to the browser."""
    for page in ("data", "groups", "explain", "compare", "identify"):
        dashboard.open(page)
        for key, tab in dashboard.lazy_tabs or [("unused", None)]:
            dashboard.app.session_state[key] = tab
            yield f"{page} {tab}", dashboard.run().sent


@pytest.fixture
def named(empty, teams):
    data = with_real_names(teams).to_csv(index=False).encode()
    empty.upload(f"{SECRET} 0000.csv", data)
    return empty.set("multiselect", "Leave out people", [f"{SECRET} 0001"])


def test_no_page_shows_a_real_name_under_pseudonyms(named):
    named.set("multiselect", "Columns with known labels", ["team", "manager"]).open("groups")
    assert SECRET.encode() in named.sent
    named.set("toggle", "Pseudonyms", True)
    shown = dict(everything_shown(named))
    assert len(shown) > 12
    assert [view for view, sent in shown.items() if SECRET.lower().encode() in sent.lower()] == []


def test_pseudonyms_stay_on_for_the_next_file(named, teams):
    named.set("toggle", "Pseudonyms", True)
    named.upload("next.csv", with_real_names(teams).to_csv(index=False).encode())
    assert named.workspace.loaded.name == "next.csv" and SECRET.encode() not in named.sent


def test_a_recipe_applies_and_a_bad_one_changes_nothing(loaded):
    loaded.upload("r.toml", b"recipe_version = 1\nk = 5\nmethod = 'ward'", uploader=-1)
    loaded.upload("bad.toml", b"k = ", uploader=-1)
    assert "bad.toml" in loaded.errors
    assert loaded.open("groups").members["group"].nunique() == 5


def test_the_verdict_follows_the_groups_and_waits_to_be_asked_for_trees(loaded):
    assert "Three clear groups" in loaded.open("groups").settle().text
    assert "Not yet checked" in loaded.click("Use the study's method").settle().text
    assert "Not yet checked" not in loaded.click("Check against chance").settle().text


def test_a_recipe_that_is_refused_leaves_no_name_under_its_pseudonyms(named):
    named.upload("r.toml", b"recipe_version = 1\npseudonyms = true\nactor = 'x'", uploader=-1)
    assert named.open("groups").widget("toggle", "Pseudonyms").value
    assert SECRET.encode() not in named.sent
