import numpy as np
import pandas as pd
import pytest

from core import InputError
from core.api import prepare
from core.findings.explain.joining import joint_distances
from core.findings.explain.placing import FITS_NONE, place, read_newcomers
from core.kinds.people.kind import PEOPLE
from core.pipeline.dataset import Dataset
from tests.logs import log_of, mix_teams, order_teams


def placed(first, second, **options):
    dataset, settings = prepare(first, None, {"k": 3, **options})
    result = dataset.result(settings)
    newcomers = read_newcomers(dataset, settings, Dataset(second))
    return result, place(result.items, result, newcomers)


@pytest.mark.parametrize(
    ("plant", "distance"), [(mix_teams, "habits"), (mix_teams, "l1"), (order_teams, "habits")]
)
def test_held_back_people_land_in_their_team_and_a_stranger_in_none(plant, distance):
    log = plant(people=45)
    late = log["user"] >= "p0036"
    other = plant(seed=9).query("user == 'p0000'")
    result, placing = placed(log[~late], pd.concat([other, log[late]]), distance=distance)
    group_of = dict(zip(result.items.labels["team"], result.groups, strict=True))
    expected = {f"p{n:04}": result.names[group_of[f"t{n % 3}"]] for n in range(36, 45)}
    places = placing.table(result.names).set_index("id")["placed in"]
    assert places.to_dict() == {"p0000": FITS_NONE, **expected}


@pytest.mark.parametrize("distance", PEOPLE.distances[:-1], ids=lambda d: d.key)
def test_a_copy_of_a_member_has_the_members_distances(distance):
    log = mix_teams(people=9, sessions=4)
    # This person lacks some activities, so the second log numbers them differently.
    log = log[(log["user"] != "p0004") | (log["activity"] > "step 11")]
    options = {"distance": distance.key, "tree_activities": 8, "min_events": 0}
    result, placing = placed(log, log[log["user"] == "p0004"], **options)
    joint = joint_distances(result.items, placing.newcomers, distance, result.settings)
    original = result.items.ids.index("p0004")
    # Drift is not taken out across two logs.
    near = 0.01 if distance.key == "ways" else 1e-6
    assert np.allclose(joint, result.sweep.space.matrix[[*range(9), original]], atol=near)
    assert placing.nearest_members == ("p0004",)


def test_newcomers_do_not_move_each_other(teams):
    others = mix_teams(seed=3)
    alone = placed(teams, others[others["user"] == "p0000"])[1]
    together = placed(teams, others)[1]
    assert np.allclose(alone.gaps[0], together.gaps[together.newcomers.ids.index("p0000")])


def test_mostly_unknown_activities_fit_no_group(teams):
    own = teams[teams["user"] == "p0000"]
    strange = own.assign(activity="juggle", time=own["time"] + pd.Timedelta(days=99))
    placing = placed(teams, pd.concat([own, strange, strange, strange]))[1]
    assert placing.unfamiliar.tolist() == [0.75] and not placing.fits[0]


def test_other_columns_are_guessed_and_people_filters_do_not_apply(teams):
    second = teams.query("user == 'p0001'").rename(columns={"user": "resource"})
    assert placed(teams, second, actor="user", skip_people="p0001")[1].newcomers.ids == ("p0001",)


def test_a_log_of_other_activities_is_refused(teams):
    with pytest.raises(InputError, match="shares no activity"):
        placed(teams, log_of(ann=["abc"]))


def test_pseudonyms_cover_the_second_log(teams):
    second = teams.query("user == 'p0001'").assign(user="Zoe Quill")
    result, placing = placed(teams, second, pseudonyms=True)
    shown = placing.table(result.names).to_csv() + " ".join(placing.notes)
    assert "Zoe" not in shown and "p0001" not in shown


@pytest.mark.parametrize("distance", ["ways", "habits"])
def test_the_same_people_fit_with_a_tenth_of_the_data(distance):
    log = mix_teams(people=18, sessions=44)
    late = log["time"] > "2024-02-10"
    assert placed(log[~late], log[late], distance=distance)[1].fits.mean() >= 0.9
