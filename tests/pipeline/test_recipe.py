import json
from dataclasses import replace
from datetime import date

import pytest

from core import InputError, Settings, cluster
from core.cli import main
from core.model.recipe import read_recipe, write_recipe
from core.pipeline.examples.commits import simulate_commits
from tests.logs import SECRET, with_real_names
from tests.shared import ROOT


def read(text):
    return read_recipe("r.toml", text.encode())[0]


def test_a_recipe_of_version_1_opens_whole(teams):
    """This file stands for what users have stored. Never edit it: add one for a new version."""
    result = cluster(teams, recipe=ROOT / "tests" / "recipes" / "version-1.toml", quick=True)
    settings = result.settings
    assert "Night shift" in result.names
    assert (settings.actor, settings.activity, settings.session) == ("user", ("activity",), "")
    assert (settings.since, settings.idle_gap, settings.k) == (date(2024, 1, 2), 90, 3)
    assert settings.skip_people == ("p0001",) and settings.method == "ward"


def test_awkward_text_survives():
    settings = Settings(actor='a"\n[b]', skip_people=("\\", "é"), group_names=(("x", "'''"),))
    assert read("\ufeff" + write_recipe(settings).replace("\n", "\r\n")) == settings


def test_it_repeats_the_groups_and_their_names(teams_csv, tmp_path, capsys):
    first = cluster(teams_csv, method="ward", k=4, skip_people=["p0003"], quick=True)
    named = replace(
        first,
        settings=replace(first.settings, group_names=first.named([1], "Night shift")),
    )
    path = tmp_path / "recipe.toml"
    path.write_text(named.recipe())
    assert cluster(teams_csv, recipe=path, quick=True).members.equals(named.members)
    main(["cluster", str(teams_csv), "--recipe", str(path), "--quick", "--json"])
    assert [item["name"] for item in json.loads(capsys.readouterr().out)["items"]] == named.members[
        "name"
    ].tolist()

    other = cluster(teams_csv, recipe=path, skip_people=[], quick=True)
    assert "Night shift" in other.names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user,activity", "not a recipe"),
        ("k = 3", "no recipe_version"),
        ("recipe_version = 99", "Upgrade"),
        ("recipe_version = 1\nkk = 3", "'kk'"),
        ("recipe_version = 1\nk = 2.5", "k cannot be 2.5"),
        ("recipe_version = 1\nk = 0", "from 2"),
        ("recipe_version = 2\ngroup_names = [1]", "group_names"),
        ("a = " + "[" * 5000, "not a recipe"),
    ],
    ids=range(8),
)
def test_a_bad_recipe_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_version_1_with_pseudonyms_opens_on_its_own_log_and_no_other(teams):
    recipe, log = ROOT / "tests" / "recipes" / "version-1-pseudonyms.toml", with_real_names(teams)
    result = cluster(log, recipe=recipe, pseudonyms=False, quick=True)
    assert result.settings.merge_people == ((f"{SECRET} 0003", f"{SECRET} 0006"),)
    assert len(result.members) == 34 and f"{SECRET} 0002" not in result.items.ids
    assert result.settings.skip_activities == (f"mail to {SECRET.lower()} 0004",)
    night_shift = result.members["id"][result.members["name"] == "Night shift"]
    assert sorted(night_shift) == [f"{SECRET} {number:04}" for number in range(1, 36, 3)]
    masked = cluster(log, recipe=recipe, quick=True)
    assert masked.names[:-1].count("Night shift") == 1 and SECRET not in masked.recipe()
    with pytest.raises(InputError, match="nobody here"):
        cluster(log[1:], recipe=recipe)


def test_version_1_of_texts_keeps_its_merged_topics_and_authors():
    recipe = ROOT / "tests" / "recipes" / "version-1-texts.toml"
    texts = cluster(simulate_commits(), recipe=recipe, quick=True).everyone
    assert ((texts["topic"] == "Both").sum(), texts["author"].nunique()) == (261, 11)


def test_a_name_follows_its_members(teams, tmp_path):
    first = cluster(teams, k=3, quick=True)
    group = first.groups[first.items.ids.index("p0000")]
    named = replace(first, settings=replace(first.settings, group_names=first.named([group], "Us")))
    (tmp_path / "r.toml").write_text(named.recipe())
    thinned = teams[(teams["team"] != "t0") | (teams["time"].dt.day < 12)]
    for log, options in ((thinned, {}), (teams, {"skip_people": "p0003", "pseudonyms": True})):
        members = cluster(log, recipe=tmp_path / "r.toml", quick=True, **options).members
        assert (members["name"] == "Us").equals(members["team"] == "t0")
    others = cluster(teams[teams["team"] != "t0"], recipe=tmp_path / "r.toml", quick=True)
    assert "Us" not in others.names and any("'Us'" in note for note in others.notes)
