import numpy as np
import pytest

from core.findings.explain.contrast import contrast
from core.findings.explain.neighbours import neighbours
from core.findings.explain.person import over_time, personal_model
from core.kinds.people.kind import PEOPLE
from tests.findings.explain.grouped import cluster
from tests.logs import log_of

ONE, OTHER = np.array([0]), np.array([1])
LOG = log_of(
    a=["abc", "abbc", "acd"], b=["cba", "ce"], c=["abcde"], d=["ed", "dde"], e=["ab", "ba"]
)


@pytest.mark.parametrize("distance", [d for d in PEOPLE.distances if d.split], ids=lambda d: d.key)
def test_parts_add_up_to_the_distance(distance):
    result = cluster(LOG, min_events=1, distance=distance.key)
    matrix = result.sweep.space.matrix
    if distance.key == "cophenetic-scaled":
        matrix = cluster(LOG, min_events=1, distance="cophenetic").sweep.space.matrix
    for other in range(1, 5):
        sides = ONE, np.array([other])
        total = distance.split(result.items, result.settings, *sides)["amount"].sum()
        assert total == pytest.approx(
            matrix[0, other] ** (2 if result.sweep.space.euclidean else 1)
        )
        assert contrast(result, *sides).by_activity.sum(axis=None) == pytest.approx(1)


def test_groups_are_compared_by_their_average_member():
    log = log_of(a=["xxxy"], b=["xyyy"] * 9, c=["xzzz"])
    result = cluster(log, distance="l1")
    is_c = np.array(result.items.ids) == "c"
    found = contrast(result, np.flatnonzero(~is_c), np.flatnonzero(is_c))
    shares = found.by_activity.sum(axis=1)
    assert list(shares.index) == list(found.mix.index) == ["z", "y", "x"]
    assert list(shares) == pytest.approx([3 / 6, 2 / 6, 1 / 6])
    assert found.distance == 1.5 and found.rank == pytest.approx(1 / 3)


def test_the_one_swapped_pair_is_the_whole_profile_distance():
    result = cluster(log_of(a=["xyz"], b=["xzy"], c=["w"]), distance="profile")
    assert contrast(result, ONE, OTHER).by_pair.to_dict() == {("y", "z"): 1}


def test_identical_people_have_no_parts():
    found = contrast(cluster(log_of(a=["xy"], b=["xy"], c=["z"])), ONE, OTHER)
    assert found.by_activity.empty and found.rank == 0


def test_neighbours_leave_out_the_person_even_beside_a_twin():
    result = cluster(log_of(a=["xy"], b=["xy"], c=["z"], d=["xz"]), distance="l1")
    assert neighbours(result, 1)[["id", "distance"]].to_numpy().tolist() == [
        ["a", 0],
        ["d", 1],
        ["c", 2],
    ]


def test_a_personal_tree_is_the_one_that_distances_use(teams):
    result = cluster(teams, tree_activities=6)
    personal = personal_model(result.items, 5, result.settings)
    assert personal.model == result.items.models(result.settings).models[5]
    assert sum(personal.counts.values()) == 240 and "(other activities)" in personal.summary


def test_over_time_keeps_idle_days():
    people = cluster(log_of(a=["x"], b=["xyy", "", "y"], c=["z"])).items
    table = over_time(people, people.ids.index("b"))
    assert table.index.name == "day"
    assert table.to_dict("list") == {"y": [2, 0, 1], "x": [1, 0, 0]}


def test_pace_gets_no_credit_where_times_do_not_vary(teams):
    def kinds(log):
        return set(contrast(cluster(log, distance="habits", quick=True), ONE, OTHER).by_activity)

    assert "Pace" in kinds(teams)
    assert "Pace" not in kinds(teams.assign(time=teams["time"].dt.normalize()))
