import pandas as pd
import pytest

from core import cluster
from core.cli import main
from tests.logs import SECRET, log_of, with_real_names


@pytest.fixture
def named(teams, tmp_path):
    path = tmp_path / f"{SECRET} 0000 export.csv"
    with_real_names(teams).to_csv(path, index=False)
    return path


def all_outputs(named, folder, capsys, *switch):
    common = [
        named,
        "--skip-people",
        f"{SECRET} 0001",
        "--label",
        "team",
        "--label",
        "manager",
        *switch,
    ]
    files = [
        "--out",
        "g.csv",
        "--distances",
        "d.csv",
        "--report",
        "r.html",
        "--save-recipe",
        "r.toml",
    ]
    commands = [
        ["inspect"],
        ["models", "--out", "m"],
        ["cluster", "--preset", "study", "--quick", *files],
        ["compare"],
    ]
    outputs = {}
    for command, *options in commands:
        for form in ([], ["--json"]):
            assert main([command, *map(str, common), *options, *form]) == 0
            outputs[command, *form] = "".join(capsys.readouterr())
    return outputs | {path: path.name + path.read_text() for path in folder.rglob("*.*")}


def test_no_output_holds_a_real_name(named, tmp_path, capsys, monkeypatch):
    (folder := tmp_path / "out").mkdir()
    monkeypatch.chdir(folder)
    outputs = all_outputs(named, folder, capsys, "--pseudonyms")
    assert len(outputs) > 40
    assert [key for key, text in outputs.items() if SECRET.lower() in text.lower()] == []
    assert SECRET in cluster(named, quick=True).report()


def test_the_groups_are_the_same_and_a_filter_changes_no_pseudonym(named):
    plain, masked = cluster(named, quick=True), cluster(named, pseudonyms=True, quick=True)
    assert (plain.groups == masked.groups).all() and len(set(masked.items.ids)) == 36
    for name in (plain.items.ids[0], masked.items.ids[0]):
        fewer = cluster(named, pseudonyms=True, skip_people=[name], quick=True)
        assert fewer.items.ids == masked.items.ids[1:]


def test_a_masked_recipe_filters_the_same_person(named, tmp_path):
    masked = cluster(named, pseudonyms=True, skip_people=[f"{SECRET} 0002"], quick=True)
    (tmp_path / "r.toml").write_text(masked.recipe())
    again = cluster(named, recipe=tmp_path / "r.toml", pseudonyms=False, quick=True)
    assert len(again.items.ids) == 35 and f"{SECRET} 0002" not in again.items.ids


def test_the_order_of_people_does_not_follow_their_names():
    result = cluster(log_of(ann=["ab"], bob=["abab"], cy=["abc"]), pseudonyms=True, quick=True)
    assert result.members["events"].tolist() == [4, 3, 2]


def test_other_data_gives_other_pseudonyms(teams):
    first, second = (cluster(log, pseudonyms=True, quick=True) for log in (teams, teams[1:]))
    assert len(set(first.items.ids) & set(second.items.ids)) < 2


def test_names_that_are_words_or_numbers_leave_other_text_alone(teams):
    renamed = teams.replace({"user": {"p0000": "1", "p0001": "Session"}})
    result = cluster(renamed, pseudonyms=True, quick=True)
    assert "step 1" in result.items.log.activities and "A session is" in " ".join(result.notes)
    assert pd.Series(result.items.ids).str.startswith("person-").all()
