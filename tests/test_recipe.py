import json
from dataclasses import replace
from datetime import date

import pytest

from core import InputError, Settings, cluster
from core.cli import main
from core.read import Source
from core.recipe import read_recipe, write_recipe
from tests.shared import ROOT


def read(text):
    return read_recipe(Source("r.toml", text.encode()))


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
        settings=replace(first.settings, group_names=((first.fingerprint(1), "Night shift"),)),
    )
    path = tmp_path / "recipe.toml"
    path.write_text(named.recipe())
    assert cluster(teams_csv, recipe=path, quick=True).members.equals(named.members)
    main(["cluster", str(teams_csv), "--recipe", str(path), "--quick", "--json"])
    assert [item["name"] for item in json.loads(capsys.readouterr().out)["items"]] == named.members[
        "name"
    ].tolist()

    other = cluster(teams_csv, recipe=path, skip_people=[], quick=True)
    assert "Night shift" not in other.names and any("Night shift" in note for note in other.notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user,activity", "not a recipe"),
        ("k = 3", "no recipe_version"),
        ("recipe_version = 99", "Upgrade"),
        ("recipe_version = 1\nkk = 3", "'kk'"),
        ("recipe_version = 1\nk = 2.5", "k cannot be 2.5"),
        ("recipe_version = 1\nk = 0", "from 2"),
        ("recipe_version = 1\ngroup_names = [['a']]", "group_names"),
        ("a = " + "[" * 5000, "not a recipe"),
    ],
    ids=range(8),
)
def test_a_bad_recipe_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
