"""Any small, odd input gives an answer or a plain explanation, and never a fault or a NaN."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from core import InputError, cluster, compare, identify
from core.clustering import METHODS
from core.distances import DISTANCES
from core.identification.report_section import section
from tests.logs import log_of

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
SEEDS = range(10)


def people(rng):
    letters = list("abcdef"[: rng.integers(1, 7)])
    return log_of(
        **{
            f"p{number}": [
                rng.choice(letters, rng.integers(1, 5)) for _ in range(rng.integers(1, 8))
            ]
            for number in range(rng.integers(1, 8))
        }
    )


def modules(rng):
    size = rng.integers(1, 7), rng.integers(2, 30)
    grades = pd.DataFrame(rng.integers(rng.integers(1, 5), size=size)).stack()
    table = grades.rename_axis(["course", "student"]).reset_index(name="grade")
    return table.sample(frac=rng.uniform(0.5, 1), random_state=0)


def texts(rng):
    words = ["add", "fix", "menu", "the", "42", "菜单", "cache"][: rng.integers(2, 8)]
    lines = [" ".join(rng.choice(words, rng.integers(4))) for _ in range(rng.integers(1, 12))]
    return pd.DataFrame({"text": lines, "hours": rng.integers(2, size=len(lines))})


KINDS = {
    "people": (people, {}),
    "modules": (modules, {"module": "course", "min_shared": 2, "similar_pairs": [("0", "1")]}),
    "texts": (texts, {"text": "text"}),
}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_cluster_and_report(kind, seed):
    rng = np.random.default_rng(seed)
    make, options = KINDS[kind]
    distance = str(rng.choice([d.key for d in DISTANCES if d.kind == kind]))
    method = str(rng.choice([*METHODS]))
    with suppress(InputError):
        result = cluster(make(rng), distance=distance, method=method, max_k=4, **options)
        assert np.isfinite(result.members["silhouette"]).all() and len(result.everyone)
        assert " nan" not in result.report().split("<script")[0].lower()


@pytest.mark.parametrize("seed", SEEDS)
def test_identify_and_compare(seed):
    log = people(np.random.default_rng(seed))
    with suppress(InputError):
        found = identify(log, unknown=log[:3].drop(columns="user"))
        assert np.isfinite(found.evaluation.probabilities).all()
        assert "nan" not in section(found, found.answers).title + found.reason
    with suppress(InputError):
        assert "nan" not in compare(log).sentence
