import random

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from core.methods.trees.cophenetic import (
    ancestor_depths,
    cophenetic,
    cophenetic_plain,
    cophenetic_scaled,
)
from core.methods.trees.tree import SILENT, Tree
from tests.methods.trees.samples import LEFT, LOOP, RIGHT, SEQ, XOR, deep_tree, random_trees

DISTANCES = [cophenetic, cophenetic_plain, cophenetic_scaled]


def upper_rows(tree, names, **options):
    depths = ancestor_depths(tree, **options).over(names)
    assert (depths == depths.T).all()
    return [row[i:] for i, row in enumerate(depths.tolist())]


@pytest.mark.parametrize("tree", [LEFT, RIGHT])
def test_figure_3_of_the_role_study(tree):
    expected = [[3, 2, 1, 1, 1], [3, 1, 1, 1], [4, 3, 2], [4, 2], [3]]
    assert upper_rows(tree, "ABCDE", plain=True) == expected


def test_figure_4_of_the_role_study():
    a_and_b = [[2.5, 2, 1, 1, 1], [2.5, 1, 1, 1]]
    assert upper_rows(LEFT, "ABCDE") == [*a_and_b, [5, 4.5, 3.5], [5, 3.5], [4.5]]
    assert upper_rows(RIGHT, "ABCDE") == [*a_and_b, [5, 4, 3.5], [5, 3.5], [4]]


def test_only_behavioural_depth_tells_the_figures_trees_apart():
    assert cophenetic_plain([LEFT, RIGHT])[0, 1] == 0
    assert cophenetic([LEFT, RIGHT])[0, 1] == 1
    assert cophenetic_scaled([LEFT, RIGHT])[0, 1] == pytest.approx(1 / (39 + 38))


def test_optional_and_repeated_steps():
    assert upper_rows(XOR("a", SILENT), "a") == [[1.25]]
    assert upper_rows(LOOP(XOR("a", "b"), "c"), "abc") == [[3.625, 3.125, 1], [3.625, 1], [4.6875]]
    # The silent redo part, at 5.1875, is the deepest node before b.
    assert upper_rows(SEQ(LOOP("a", SILENT), "b"), "ab") == [[4.125, 1], [6.1875]]


def test_a_missing_activity_has_depth_zero():
    trees = [SEQ("a", "b"), Tree(activity="c"), SILENT]
    assert cophenetic(trees).tolist() == [[0, 7, 6], [7, 0, 1], [6, 1, 0]]
    assert (cophenetic_scaled(trees) == 1 - np.eye(3)).all()


@pytest.mark.parametrize(
    ("distance", "plain", "metric"),
    [
        (cophenetic, False, "cityblock"),
        (cophenetic_plain, True, "cityblock"),
        (cophenetic_scaled, False, "braycurtis"),
    ],
)
def test_many_trees_agree_with_full_vectors(distance, plain, metric):
    names = [f"a{i}" for i in range(70)]
    trees = random_trees(random.Random(0), 100, names)
    trees += trees[:3]
    upper = np.triu_indices(len(names))
    vectors = [ancestor_depths(tree, plain=plain).over(names)[upper] for tree in trees]
    np.testing.assert_allclose(distance(trees), squareform(pdist(vectors, metric)), rtol=1e-12)


@pytest.mark.parametrize("distance", DISTANCES)
def test_extreme_inputs(distance):
    assert distance([]).shape == (0, 0)
    assert distance([SILENT, SILENT]).tolist() == [[0, 0], [0, 0]]
    assert distance([deep_tree(1100), deep_tree(1101)])[0, 1] > 0
    with pytest.raises(ValueError, match="twice"):
        distance([SEQ("a", "a")])
