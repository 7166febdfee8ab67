import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_mutual_info_score, silhouette_samples

from core.methods.clustering.silhouette import silhouettes
from core.methods.evidence.purity import ami, amis, purity, purity_curve, shuffles


@pytest.mark.parametrize("seed", range(5))
def test_silhouettes_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    matrix = squareform(pdist(rng.integers(4, size=(30, 2))))
    partitions = {k: rng.permutation(30) % k for k in (2, 3, 7, 20)}
    for k, found in silhouettes(matrix, partitions).items():
        expected = silhouette_samples(matrix, partitions[k], metric="precomputed")
        assert found.values == pytest.approx(expected)


def test_items_in_no_group_are_no_group():
    matrix = squareform(pdist([[0], [1], [10], [11], [2], [3]]))
    found = silhouettes(matrix, {2: np.array([0, 0, 1, 1, -1, -1])})[2]
    assert found.values == pytest.approx([9.5 / 10.5, 8.5 / 9.5, 8.5 / 9.5, 9.5 / 10.5, 0, 0])
    assert found.runner_up.tolist() == [1, 1, 0, 0, 0, 0]
    groups, labels = np.array([0, 0, 0, -1, -1, -1]), np.array([0, 0, 0, 1, 1, 1])
    assert purity(groups, labels) == 0.5 and ami(groups, labels) < 0.7


def test_purity_by_hand():
    assert purity(np.array([0, 0, 0, 1, 1]), np.array([0, 0, 1, 1, 2])) == 3 / 5


def test_random_groups_of_the_role_studys_sizes_look_pure():
    roles = pd.Series(np.repeat(list("abcdefgh"), [37, 19, 16, 5, 2, 1, 1, 1]))
    rng = np.random.default_rng(0)
    curve = purity_curve({k: rng.permutation(82) % k for k in (6, 50)}, roles, seed=0)
    assert curve.loc[6, "chance low"] < 0.47 < curve.loc[6, "chance high"]
    assert curve.loc[50, "chance low"] < 0.72 < curve.loc[50, "chance high"]


def test_items_without_a_label_are_passed_over():
    curve = purity_curve({2: np.array([0, 0, 1, 1])}, pd.Series(["a", None, "b", None]), seed=0)
    assert curve.loc[2, "purity"] == 1


@pytest.mark.parametrize("seed", range(20))
def test_ami_matches_scikit_learn_under_every_shuffle(seed):
    rng = np.random.default_rng(seed)
    size = rng.integers(8, 400)
    groups = np.r_[0, 1, rng.integers(rng.integers(2, size // 2), size=size)]
    labels = np.where(rng.random(size + 2) < 0.5, groups % 4, rng.integers(4, size=size + 2))
    rows = np.vstack([labels, shuffles(labels, seed)[:3]])
    expected = [adjusted_mutual_info_score(row, groups) for row in rows]
    assert np.allclose(amis(groups, rows), expected, atol=1e-8)


def test_ami_is_nothing_where_there_is_nothing_to_match():
    one, each = np.zeros(6, int), np.arange(6)
    assert ami(one, each % 2) == ami(each, each % 2) == ami(one, one) == ami(each, each) == 0
    assert ami(each % 2, each % 2) == 1
