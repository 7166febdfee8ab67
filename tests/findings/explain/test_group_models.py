import numpy as np
import pytest

from core import cluster
from core.findings.explain.models import group_models
from tests.logs import log_of, unequal_volumes

NAMES = ["One", "Two", "Three"]


def models_of(log, groups):
    result = cluster(log, quick=True, min_events=0)
    by_name = dict(zip(sorted(result.items.ids), groups, strict=True))
    groups = np.array([by_name[name] for name in result.items.ids])
    return group_models(result.items, groups, result.settings)


def test_opposite_orders_fit_only_their_own_model():
    log = log_of(a=["xyz"] * 6, b=["xyz"] * 3, c=["zyx"] * 6, d=["q"] * 6)
    found = models_of(log, [0, 0, 1, -1])
    assert found.mined.tolist() == [6, 4] and found.held_out.tolist() == [3, 2]
    assert found.fitness.tolist() == [[1, 0, 1], [0, 1, 1]]
    # Anything goes: four first steps, and five after each of x, y and z.
    assert found.precision[0] == pytest.approx([1, 0, (1 / 4 + 3 / 5) / 4])
    assert found.sentence(NAMES).startswith("The models tell the groups apart")


def test_held_out_sessions_are_not_mined():
    found = models_of(log_of(a=["a", "b"], b=["c", "d"], c=["e", "f"]), [0, 0, 0])
    assert len(found.models[0].tree.activities()) == 4 and found.fitness[0, 0] == 0
    assert "nothing to tell apart" in found.sentence(NAMES)


def test_one_behaviour_is_not_told_apart():
    found = models_of(unequal_volumes(12, activities=6), np.arange(12) // 6)
    assert found.sentence(NAMES).startswith("The models do not tell")


def test_a_group_with_one_session_is_not_tested():
    found = models_of(log_of(a=["ab"] * 3, b=["ab"] * 3, c=["cd"]), [0, 0, 1])
    assert found.tables(NAMES)[0].index.tolist() == ["One"]
    assert "single session" in found.notes[0] and "nan" not in found.sentence(NAMES)
