"""What every distance between people must do. A new one is tested as soon as it is registered."""

import numpy as np
import pandas as pd
import pytest

from tests.logs import log_of, mix_teams, quickly
from tests.registries import DISTANCES

pytestmark = pytest.mark.parametrize("key", DISTANCES["people"])


def with_cases(log):
    return log.assign(case=log["time"].dt.floor("2min").astype(str) + log["activity"])


def matrix(log, key):
    return quickly(with_cases(log), distance=key, min_events=1).sweep.space.matrix


@pytest.mark.parametrize("seed", range(3))
def test_is_finite_symmetric_and_zero_between_twins(key, seed):
    log = mix_teams(people=7, seed=seed, activities=6, sessions=4)
    twin = log[log["user"] == "p0000"].assign(user="twin")
    result = quickly(with_cases(pd.concat([log, twin])), distance=key, min_events=1)
    d, ids = result.sweep.space.matrix, result.items.ids
    assert np.isfinite(d).all() and (d >= 0).all() and d.any()
    assert (d == d.T).all() and not d.diagonal().any()
    assert d[ids.index("p0000"), ids.index("twin")] == 0


def test_ignores_row_order_and_labels(key):
    log = mix_teams(people=6, activities=6, sessions=4).drop_duplicates(["user", "time"])
    shuffled = log.drop(columns="team").sample(frac=1, random_state=0)
    assert np.array_equal(matrix(log, key), matrix(shuffled, key))


def test_people_with_nothing_in_common_are_apart(key):
    d = matrix(log_of(ann=["a"], bob=["b"], cy=["c"], dee=["c"]), key)
    assert (d[np.triu_indices(4, 1)] > 0).sum() == 5


def test_identical_people_are_one_group(key):
    result = quickly(with_cases(log_of(ann=["ab"], bob=["ab"], cy=["ab"])), distance=key)
    assert result.k == 1 and result.members["group"].tolist() == [1, 1, 1]
    assert any("identical" in note for note in result.notes)
