import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, leaves_list, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score

from core import Settings
from core.methods.clustering import eigen
from core.methods.clustering import space as spaces
from core.methods.clustering.maps import mds_map, mds_share
from core.methods.clustering.registry import METHODS
from core.methods.clustering.space import Space
from core.methods.clustering.sweep import run_sweep

WITH_K = [key for key, method in METHODS.items() if method.takes_k]


def blobs(sizes=(20, 14, 9), seed=0):
    rng = np.random.default_rng(seed)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    return 12 * np.eye(5)[truth] + rng.normal(size=(len(truth), 5)), truth


def sweep(points, method, metric="euclidean", **options):
    space = Space(squareform(pdist(points, metric)), euclidean=metric == "euclidean")
    return run_sweep(space, Settings(method=method, **options))


@pytest.mark.parametrize("method", METHODS)
def test_finds_separate_blobs(method):
    points, truth = blobs()
    found = sweep(points, method)
    groups = found.partitions[found.best_k]
    assert found.best_k == 3 and (groups >= 0).mean() > 0.8
    assert adjusted_rand_score(truth[groups >= 0], groups[groups >= 0]) == 1


@pytest.mark.parametrize("method", WITH_K)
@pytest.mark.parametrize("seed", range(15))
def test_gives_exactly_k_groups_among_ties_and_never_parts_twins(method, seed):
    rng = np.random.default_rng(seed)
    points = rng.integers(3, size=(rng.integers(4, 40), 2))
    kinds = np.unique(points, axis=0, return_inverse=True)[1]
    for k, groups in sweep(points, method, "cityblock").partitions.items():
        assert set(groups) - ({-1} if method == "auto" else set()) == set(range(k))
        assert len(set(zip(kinds, groups, strict=True))) == len(set(kinds))


@pytest.mark.parametrize("method", ["average", "complete", "ward"])
def test_cuts_are_scipys(method):
    points = np.random.default_rng(1).normal(size=(40, 3))
    found, tree = sweep(points, method), linkage(points, method)
    assert found.hierarchy.order.tolist() == leaves_list(tree).tolist()
    for k, groups in found.partitions.items():
        assert adjusted_rand_score(groups, cut_tree(tree, k).ravel()) == 1
        assert (tree[:, 2] > found.hierarchy.cut_height(k)).sum() == k - 1


@pytest.mark.parametrize("sizes", [(14, 5, 3, 3, 2), (60, 25, 4, 3)])
def test_spectral_keeps_small_groups_that_are_equally_far_from_all(sizes):
    points, truth = blobs(sizes)
    space = Space(np.where(truth == truth[:, None], squareform(pdist(points)), 12))
    assert (
        adjusted_rand_score(
            truth, run_sweep(space, Settings(method="spectral")).partitions[len(sizes)]
        )
        == 1
    )


def test_a_group_keeps_its_number_as_k_grows():
    partitions = sweep(blobs()[0], "ward").partitions
    for k in range(3, 21):
        moved = partitions[k] != partitions[k - 1]
        assert set(partitions[k][moved]) == {k - 1}


def test_dbscan_is_scikit_learns():
    points, _ = blobs()
    (groups,) = sweep(points, "dbscan", eps=2.0, min_size=4).partitions.values()
    expected = DBSCAN(2.0, min_samples=4).fit_predict(points)
    assert adjusted_rand_score(groups, expected) == 1 and ((groups < 0) == (expected < 0)).all()


def test_a_split_that_only_sets_outliers_aside_is_not_suggested():
    points, _ = blobs((20, 20))
    found = sweep(np.vstack([points, np.full(5, 500)]), "average")
    assert found.silhouettes[2].mean > found.silhouettes[3].mean and found.best_k == 3


def test_mds_recovers_a_plane():
    points = np.random.default_rng(0).normal(size=(30, 2))
    space = Space(squareform(pdist(points)))
    assert pdist(mds_map(space)) == pytest.approx(pdist(points))
    assert mds_share(space) == pytest.approx(1)


def test_mds_is_finite_where_the_triangle_inequality_fails():
    assert np.isfinite(mds_map(Space(squareform([1.0, 1.0, 9.0])))).all()


def test_the_solver_for_large_inputs_agrees_with_the_exact_one(monkeypatch):
    points, _ = blobs((60, 50, 40))
    exact = sweep(points, "spectral")
    exact_map = mds_map(exact.space)
    monkeypatch.setattr(spaces, "EXACT_ITEMS", 10)
    monkeypatch.setattr(eigen, "EXACT_ITEMS", 10)
    large = sweep(points, "spectral")
    assert np.array_equal(large.partitions[3], exact.partitions[3])
    assert mds_map(large.space) == pytest.approx(exact_map, abs=1e-5)


def test_a_large_space_with_few_axes_is_mapped():
    """Cosine distances of short vectors, as `lsa` gives, once kept ARPACK busy for good."""
    points = np.random.default_rng(0).normal(size=(1_100, 40)) * 0.9 ** np.arange(40)
    space = Space(squareform(pdist(points, "cosine")))
    centring = np.eye(len(space)) - 1 / len(space)
    exact = np.linalg.eigvalsh(-0.5 * centring @ space.matrix**2 @ centring)[::-1]
    assert (space.coordinates**2).sum(axis=0)[:5] == pytest.approx(exact[:5])


def test_eigenvectors_that_do_not_settle_are_found_exactly(monkeypatch):
    noise = np.random.default_rng(0).normal(size=(300, 300))
    monkeypatch.setattr(eigen, "EXACT_ITEMS", 10)
    monkeypatch.setattr(eigen, "MOST_RESTARTS", 1)
    values, _ = eigen.top_eigenvectors(noise + noise.T, 5)
    assert values == pytest.approx(np.linalg.eigvalsh(noise + noise.T)[:-6:-1])
