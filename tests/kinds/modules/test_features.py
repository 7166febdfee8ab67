from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cosine

from core.base.errors import InputError
from core.kinds.modules import pairs as pair_search
from core.kinds.modules import shared
from core.kinds.modules.features import COLUMN
from core.model.settings import Settings
from tests.kinds.modules.tables import grades, modules

_ = np.nan
SLIDES = [[1, 3, _, _, 1, _, 2, _, 2], [1, _, 3, _, 3, _, 2, _, _], [1, 3, 5, _, 1, _, 2, _, 2]]


def test_the_slides_worked_values():
    graph = modules(SLIDES, min_shared=3).graph
    assert graph.pairs.shared.tolist() == [3, 5, 4]
    assert graph.distances("l1", Settings()) == pytest.approx([2 / 3, 0, 1])
    assert modules(SLIDES, min_shared=4).graph.pairs.shared.tolist() == [5, 4]
    with pytest.raises(InputError, match="Lower that minimum"):
        modules(SLIDES, min_shared=6)


@pytest.mark.parametrize("noise", [0, 0.1], ids=["ties", "no ties"])
def test_every_feature_matches_scipy(noise, monkeypatch):
    monkeypatch.setattr(shared, "BATCH", 200)
    monkeypatch.setattr(shared, "LOOKUP_CELLS", 250)
    monkeypatch.setattr(pair_search, "BLOCK", 5)
    rng = np.random.default_rng(1)
    grid = grades(3, 4, 80) + noise * rng.normal(size=(12, 80))
    grid[1:][rng.random((11, 80)) < rng.uniform(0, 0.8, (11, 1))] = np.nan
    grid = grid[:, ~np.isnan(grid).all(axis=0)]
    taken, residual = ~np.isnan(grid), grid - np.nanmean(grid, axis=1, keepdims=True)
    residual -= np.nanmean(residual, axis=0)
    graph = modules(grid).graph
    wanted = [(a, b) for a, b in combinations(range(12), 2) if (taken[a] & taken[b]).sum() >= 10]
    assert 20 < len(wanted) < 66
    assert list(zip(graph.pairs.a, graph.pairs.b, strict=True)) == wanted
    for (a, b), row in zip(wanted, graph.features, strict=True):
        both = taken[a] & taken[b]
        expected = {
            "equal": np.mean(grid[a, both] == grid[b, both]),
            "spearman": stats.spearmanr(grid[a, both], grid[b, both]).statistic,
            "mean": grid[[a, b]][:, both].mean(),
            "spread": grid[[a, b]][:, both].std(axis=1).mean(),
            "jaccard": both.sum() / (taken[a] | taken[b]).sum(),
            "contained": both.sum() / min(taken[a].sum(), taken[b].sum()),
        }
        for prefix, values in (("", grid), ("residual ", residual)):
            x, y = values[a, both], values[b, both]
            expected |= {
                f"{prefix}l1": np.abs(x - y).mean(),
                f"{prefix}l2": np.sqrt(np.mean((x - y) ** 2)),
                f"{prefix}cosine": 1 - cosine(x, y),
                f"{prefix}pearson": stats.pearsonr(x, y).statistic,
                f"{prefix}mean gap": abs(x.mean() - y.mean()),
                f"{prefix}spread gap": abs(x.std() - y.std()),
            }
        assert dict(zip(COLUMN, row, strict=True)) == pytest.approx(expected, abs=1e-5)


def test_a_constant_module_correlates_only_with_its_copy():
    graph = modules([[0.1] * 12, [0.1] * 12, range(12)]).graph
    assert np.isfinite(graph.features).all()
    assert graph.distances("correlation", Settings()).tolist() == [0, 1, 1]
