import random
from itertools import combinations

import numpy as np
import pytest

from core.base.progress import listening
from core.methods.trees.ged import ged
from core.methods.trees.tree import SILENT, Tree
from tests.methods.trees.exact_ged import exact_ged, is_small
from tests.methods.trees.samples import AND, LOOP, SEQ, XOR, deep_tree, random_trees

A = Tree(activity="a")


@pytest.mark.parametrize(
    ("one", "other", "nodes", "edges"),
    [
        (SILENT, A, 1, 3),
        (A, Tree(activity="b"), 2, 4),
        (XOR("a", "b"), XOR("a", "b", "c"), 1, 2),
        (XOR("a", "b"), XOR("a", "b", SILENT), 0, 1),
        (XOR("a", "b"), AND("a", "b"), 4, 12),
        (SEQ("a", "b"), SEQ("b", "a"), 0, 6),
        (A, LOOP("a", SILENT), 2, 7),
        (LOOP("a", "b"), LOOP("a", SILENT), 1, 3),
    ],
)
def test_edits_counted_by_hand(one, other, nodes, edges):
    assert ged([one, other])[0, 1] == exact_ged(one, other) == nodes + edges


def test_greedy_is_never_below_exact_search_and_seldom_far_above():
    trees = [tree for tree in set(random_trees(random.Random(0), 45, "abcde")) if is_small(tree)]
    greedy = ged(trees)[np.triu_indices(len(trees), 1)]
    exact = np.array([exact_ged(one, other) for one, other in combinations(trees, 2)])
    assert (greedy >= exact).all()
    assert np.mean(greedy / exact) < 1.05


def test_the_order_of_the_trees_does_not_matter():
    trees = random_trees(random.Random(1), 30)
    assert (ged(trees) == ged(trees[::-1])[::-1, ::-1]).all()


def test_progress_is_reported():
    shares = []
    with listening(lambda _, share: shares.append(share)):
        ged([A, SILENT, SEQ("a", "b")])
    assert 0 == shares[0] < shares[1] < shares[2] < 1


def test_extreme_inputs():
    assert ged([]).shape == (0, 0)
    assert ged([SILENT, SILENT]).tolist() == [[0, 0], [0, 0]]
    # One more level adds an activity, two gateways and five edges, and removes two edges.
    assert ged([deep_tree(1100), deep_tree(1101)])[0, 1] == 3 + 5 + 2
