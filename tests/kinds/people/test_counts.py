from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer

from tests.logs import log_of, mix_teams, quickly


def distances(log, key):
    """For each pair, in order of name."""
    result = quickly(log, distance=key, min_events=1)
    order = np.argsort(result.items.ids)
    return squareform(result.sweep.space.matrix[np.ix_(order, order)])


def test_l1_by_hand():
    log = log_of(ann=["aaab"], bob=["ab", "ba"], cy=["cc"])
    assert distances(log, "l1") == pytest.approx([0.5, 2, 2])


def test_correlation_is_scipys(teams):
    shares = pd.crosstab(teams["user"], teams["activity"], normalize="index")
    assert distances(teams, "correlation") == pytest.approx(pdist(shares, "correlation"))


def test_an_even_mix_has_no_correlation():
    log = log_of(ann=["ab"], bob=["abab"], cy=["aab"])
    assert distances(log, "correlation") == pytest.approx([0, 1, 1])


@pytest.mark.parametrize("seed", range(3))
def test_habits_are_scikit_learns_tf_idf(seed):
    log = mix_teams(people=25, seed=seed, sessions=3)
    counts = {user: Counter() for user in sorted(set(log["user"]))}
    for (user, _), day in log.groupby(["user", log["time"].dt.date]):
        counts[user].update(day["activity"])
        for (first, start), (second, end) in pairwise(
            zip(day["activity"], day["time"], strict=True)
        ):
            bucket = sum((end - start).total_seconds() >= 4**power for power in range(9))
            counts[user].update([f"{first} then {second}", f"{second} after {bucket}"])
    table = DictVectorizer(sparse=False).fit_transform(counts.values())
    vectors = TfidfTransformer(sublinear_tf=True).fit_transform(table[:, (table > 0).sum(0) > 1])
    assert distances(log, "habits") == pytest.approx(pdist(vectors.toarray()))


def test_habits_see_order_but_not_across_sessions():
    log = log_of(ann=["ab"], bob=["ab"], cy=["ba"], di=["ba"], ed=["a", "b"], flo=["b", "a"])
    d = quickly(log).distances.set_index(["a", "b"])["distance"]
    assert d["ann", "cy"] > 0 and d["ed", "flo"] == 0
