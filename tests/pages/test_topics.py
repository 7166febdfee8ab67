import pytest

from core.model.settings import Settings
from core.pipeline.dataset import Dataset
from core.read.files.paths import sources_at
from tests.repositories import put, repository


@pytest.fixture
def page(empty):
    return (
        empty.open("topics")
        .click("Try simulated commits")
        .open("topics")
        .set("slider", "Number of topics", 6)
    )


def test_rename_merge_and_search(page):
    first, second = page.members["topic"][:2]
    sizes = page.members["texts"][:2].sum()
    page.tab("topics", "Texts").set("selectbox", "Topic", first).set("text_input", "Name", "Money")
    assert len(page.set("selectbox", "Merge with", second).members) == sizes
    assert page.widget("selectbox", "Topic").value == "Money"
    assert page.set("text_input", "Search", "REFUND").members["text"].str.contains("refund").all()


def test_every_other_view_works_on_texts(page):
    for name in ("data", "groups", "explain", "topics"):
        page.open(name)
        for key, tab in page.lazy_tabs:
            assert not page.tab(key, tab).errors
    assert {"kinds-of-work", "effort-by-topic"} <= set(page.tab("topics", "Topics").charts)


def test_one_file_holds_people_and_texts(empty, teams):
    rows = teams.assign(
        summary="Handle " + teams["team"].map({"t0": "red box", "t1": "blue box", "t2": "red cup"})
    )
    empty.upload("tasks.csv", rows.to_csv(index=False).encode()).open("topics")
    assert empty.click("Use the texts in this data").open("topics").members["texts"].sum() == len(
        rows
    )


def test_groups_of_people_list_their_members_but_no_bots_under_pseudonyms(empty, tmp_path):
    def commit(n):
        who = f"Qwxzy{n % 4} <q{n % 4}@example.org>" if n % 5 else "renovate[bot] <b@example.org>"
        message = f"Fix the {['refund', 'search', 'login'][n % 3]} of step {n}"
        return who, f"{n * 9000} +0000", message, put(["a.py", "docs/b.md"][n % 2], str(n))

    repository(tmp_path, map(commit, range(1, 161)))
    empty.workspace.offer(Dataset(sources_at(tmp_path)), Settings(skip_people=("Qwxzy3",)))
    empty.run().set("toggle", "Pseudonyms", True).open("topics").click("Use the texts in this data")
    page = empty.open("topics").tab("topics", "By group of people").settle()
    assert "effort-by-group-of-people" in page.charts and page.text.count("person-") == 3
    assert b"Qwxzy" not in page.sent
