"""Any small, odd input gives an answer or a plain explanation, and never a fault or a NaN."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from core import InputError, cluster, identify
from core.api import compare
from core.findings.identify.finding import finding
from core.methods.clustering.registry import METHODS
from core.present.terminal import as_lines
from tests.logs import log_of
from tests.registries import DISTANCES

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
    distance = str(rng.choice(DISTANCES[kind]))
    method = str(rng.choice([*METHODS]))
    data = make(rng)
    try:
        result = cluster(data, distance=distance, method=method, max_k=4, **options)
    except InputError as error:
        assert distance == "together" or (
            is_too_little(data) and re.search("too little to group|in common", str(error))
        )
    else:
        assert np.isfinite(result.members["silhouette"]).all() and len(result.everyone)
        assert " nan" not in result.report().split("<script")[0].lower()


def is_too_little(data):
    """Under three people or modules, or under three different texts with a word that recurs."""
    if "text" not in data:
        return data.iloc[:, 0].nunique() < 3
    sets = [frozenset(text.split()) - {"the", "42"} for text in data["text"]]
    counts = Counter(word for words in set(sets) for word in words)
    return len({frozenset(w for w in words if counts[w] > 1) for words in sets} - {frozenset()}) < 3


@pytest.mark.parametrize("seed", SEEDS)
def test_identify(seed):
    log = people(np.random.default_rng(seed))
    days = log["time"].dt.date.groupby(log["user"]).nunique()
    if (days >= 3).sum() < 2:
        with pytest.raises(InputError, match="two or more who each have 3 sessions"):
            identify(log)
        return
    found = identify(log, unknown=log[:3].drop(columns="user"))
    assert np.isfinite(found.evaluation.probabilities).all()
    assert "nan" not in " ".join(as_lines(finding(found, (found.answers, [])))).split()


@pytest.mark.parametrize("seed", SEEDS)
def test_compare(seed):
    log = people(np.random.default_rng(seed))
    if is_too_little(log):
        with pytest.raises(InputError, match="too little to group"):
            compare(log)
    else:
        assert "nan" not in compare(log).sentence
