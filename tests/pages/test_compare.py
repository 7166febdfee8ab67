import pytest

from tests.logs import log_of, mix_teams


def settled(dashboard):
    """Run until no background work is left."""
    for _ in range(4):
        for job in [*dashboard.workspace.jobs._jobs.values()]:
            assert job.done.wait(60)
        if not dashboard.run().app.get("progress"):
            break
    return dashboard


def opened(empty, log, page):
    return settled(empty.upload("log.csv", log.to_csv(index=False).encode()).open(page))


def tab(dashboard, key, name):
    dashboard.app.session_state[key] = name
    return dashboard.run()


@pytest.fixture
def small():
    return mix_teams(people=9, sessions=6)


def test_it_ranks_every_distance_and_merges_labels(empty, small):
    page = opened(empty, small, "compare")
    assert len(page.members) == 9 and page.members["Match"].iloc[0] == 1
    assert "purity-curves" in page.charts
    tab(page, "comparison", "Precision and recall")
    page.widget("multiselect", "Count these labels as one").set_value(["t0", "t2"])
    tab(page, "comparison", "Precision and recall").widget("button", "Merge").click()
    tab(page, "comparison", "Precision and recall")
    assert page.app.dataframe[1].value["label"].tolist() == ["t0 + t2", "t1"]
    assert page.widget("slider", "Number of groups").value == 2


@pytest.mark.parametrize("others", ["ab", "cd"])
def test_three_people_without_labels(empty, others):
    page = opened(empty, log_of(a=["ab"], b=["ab"], c=[others]), "compare")
    assert "No distance finds groups" in page.text
    assert "dbscan" in tab(page, "comparison", "DBSCAN").charts
    assert "how-far-the-distances-agree" in tab(page, "comparison", "Agreement").charts


def on_explain(page, name):
    for _ in range(3):
        tab(page, "explain", name)
        assert all(job.done.wait(60) for job in [*page.workspace.jobs._jobs.values()])
    return tab(page, "explain", name)


def test_group_models_draw(empty, small):
    page = on_explain(opened(empty, small, "explain"), "Group models")
    assert {"fitness", "precision"} <= set(page.charts) and "kept for the test" in page.text


def test_a_bad_second_log_is_explained_and_loses_nothing(empty, small):
    page = on_explain(opened(empty, small, "explain"), "New people")
    for data in (small.query("team == 't1'").to_csv(index=False).encode(), b"a,b\n1,2\n"):
        page.app.file_uploader[0].upload("second.csv", data)
        on_explain(page, "New people")
        assert sorted(page.members["id"]) == ["p0001", "p0004", "p0007"]
    assert "cannot be used" in page.errors
