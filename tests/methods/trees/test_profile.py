import random

from core.methods.trees.profile import Relation, profile, relations
from core.methods.trees.tree import SILENT, Operator, Tree
from tests.methods.trees.samples import AND, LEFT, LOOP, RIGHT, SEQ, XOR, deep_tree, random_trees


def relation_by_descent(tree, a, b):
    if not {a, b} <= set(tree.activities()):
        return Relation.MISSING
    if tree.operator is Operator.LOOP:
        return Relation.INTERLEAVED
    if tree.operator is None:
        return Relation.EXCLUSIVE
    holder = {name: i for i, child in enumerate(tree.children) for name in child.activities()}
    if holder[a] == holder[b]:
        return relation_by_descent(tree.children[holder[a]], a, b)
    if tree.operator is Operator.SEQ:
        return Relation.BEFORE if holder[a] < holder[b] else Relation.AFTER
    return Relation.INTERLEAVED if tree.operator is Operator.AND else Relation.EXCLUSIVE


def test_the_role_studys_trees_differ_in_three_pairs():
    assert profile([LEFT, RIGHT])[0, 1] == 6


def test_everything_under_a_loop_interleaves():
    assert (relations(LOOP(SEQ("a", XOR("b", "c")), "d")).values == Relation.INTERLEAVED).all()
    assert profile([LOOP("a", "b"), AND("a", "b")])[0, 1] == 2


def test_a_missing_activity_is_a_relation_of_its_own():
    trees = [XOR("a", "b"), Tree(activity="a"), SILENT]
    assert profile(trees).tolist() == [[0, 3, 4], [3, 0, 1], [4, 1, 0]]


def test_random_trees_agree_with_the_definition():
    names = "abcdefgh"
    trees = random_trees(random.Random(0), 40, names)
    trees += trees[:3]
    cells = [[relation_by_descent(tree, a, b) for a in names for b in names] for tree in trees]
    assert [relations(tree).over(names).ravel().tolist() for tree in trees] == cells
    differing = [[sum(map(int.__ne__, one, other)) for other in cells] for one in cells]
    assert profile(trees).tolist() == differing


def test_extreme_inputs():
    assert profile([]).shape == (0, 0)
    assert profile([SILENT, SILENT]).tolist() == [[0, 0], [0, 0]]
    assert profile([deep_tree(1100), deep_tree(1101)])[0, 1] == 1102**2 - 1101**2
