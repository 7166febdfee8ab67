import gc
import weakref
from dataclasses import replace

import pytest

import core
from core import InputError, Settings, cluster, inspect, models
from core.pipeline.dataset import Dataset
from core.pipeline.examples.team import simulate_team
from tests.logs import log_of
from tests.shared import public


def test_a_path_and_a_frame_give_the_same_groups(teams, teams_csv):
    result = cluster(teams_csv)
    assert result.members.equals(cluster(teams).members)
    assert result.k == 3 and result.ami("team") == pytest.approx(1)


def test_the_defaults_find_the_kinds_of_unix_user():
    assert cluster(public("roles/unix-commands.csv.gz"), k=4).ami("group") >= 0.75


def test_the_preset_is_the_studys_pipeline_and_names_our_rules(teams):
    result = cluster(teams, preset="study", quick=True)
    assert (result.settings.distance, result.settings.method) == ("cophenetic", "average")
    assert any("ours" in note for note in result.notes)
    assert any("trees cover" in note for note in result.notes)


def test_people_with_few_events_are_left_out_with_a_note_but_counted():
    log = log_of(ann=["ab" * 20], bob=["ab" * 20], cy=["cd" * 20], di=["ab"])
    result = cluster(log)
    assert result.items.ids == ("ann", "bob", "cy") and inspect(log).actors == 4
    assert any("1 person with under 30 events" in note for note in result.notes)


def test_models():
    (model,) = models(log_of(ann=["abc", "acb"])).models
    assert (model.actor, str(model.tree)) == ("ann", "->( 'a', +( 'b', 'c' ) )")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 36}, "35 at most"),
        ({"k": 1}, "from 2"),
        ({"noise": float("nan")}, "from 0 to 1"),
        ({"noise": 1.5}, "takes a number from 0 to 1"),
        ({"tree_activities": 0}, "takes a whole number from 1 to 500"),
        ({"idle_gap": 0}, "takes a number above 0"),
        ({"skip_bots": "maybe"}, "true or false"),
        ({"merge_people": [[]]}, "sets of names"),
        ({"distance": "x"}, "habits"),
        ({"method": "x"}, "spectral"),
        ({"min_events": 10**6}, "Nobody"),
        ({"since": "1/2/24"}, "year-month-day"),
        ({"only_people": ["p0000", "p0001"]}, "at least 3"),
    ],
)
def test_bad_settings_name_the_remedy(teams, options, message):
    with pytest.raises(InputError, match=message):
        cluster(teams, **options)


def test_a_misspelt_option_fails_at_once(teams):
    with pytest.raises(TypeError, match="distnace"):
        cluster(teams, distnace="l1")
    assert not hasattr(core, "clutser")


def test_a_k_past_the_usual_range_leaves_the_smaller_ones_alone(teams):
    wide = cluster(teams, k=30)
    assert wide.members["group"].nunique() == 30
    assert (wide.sweep.partitions[3] == cluster(teams, k=3).groups).all()


def test_changing_k_computes_nothing_again(teams):
    dataset, settings = Dataset(teams), Settings(k=3)
    first = dataset.result(settings)
    assert dataset.result(replace(settings, k=7)).sweep is first.sweep
    assert dataset.result(replace(settings, method="ward")).sweep.space is first.sweep.space
    assert dataset.result(replace(settings, distance="l1")).sweep.space is not first.sweep.space


def test_old_distances_are_forgotten(teams):
    dataset = Dataset(teams)
    first = weakref.ref(dataset.result(Settings()).sweep.space)
    for minimum in range(15):
        dataset.result(Settings(min_events=minimum, max_k=2))
    gc.collect()
    assert first() is None


def test_the_example_has_the_role_studys_sizes():
    people = simulate_team().drop_duplicates("user")
    assert sorted(people["role"].value_counts()) == [1, 1, 1, 1, 2, 5, 16, 19, 37]
    assert (people["manager"] == "yes").sum() == 9
