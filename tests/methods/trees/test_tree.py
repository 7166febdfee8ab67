import copy
import pickle
import random

import pytest

from core.methods.trees.tree import SILENT, Operator, Tree, simplified
from tests.methods.trees.oracle import from_pm4py
from tests.methods.trees.samples import AND, LOOP, SEQ, XOR, deep_tree, random_trees


def test_only_the_order_of_choices_and_parallel_parts_is_free():
    assert len({XOR("a", AND("b", "c")), XOR(AND("c", "b"), "a")}) == 1
    assert SEQ("a", "b") != SEQ("b", "a")
    assert LOOP("a", SILENT) != LOOP(SILENT, "a")


def test_names_cannot_pass_for_structure():
    assert SEQ("a','b", "c") != SEQ("a", "b", "c")
    assert len({SILENT, Tree(activity="tau"), Tree(activity="")}) == 3


def test_text_and_activities():
    tree = SEQ("b", XOR("a", SILENT), LOOP("d", "c"))
    assert str(tree) == "->( 'b', X( tau, 'a' ), *( 'd', 'c' ) )"
    assert tree.activities() == ("b", "a", "d", "c")


def test_pm4py_reads_the_text_back():
    from pm4py import parse_process_tree

    for tree in [SILENT, *random_trees(random.Random(0), 30, ["log in", "x, y", "é", "(other)"])]:
        assert from_pm4py(parse_process_tree(str(tree))) == tree


def test_simplifying():
    a = Tree(activity="a")
    assert simplified(Operator.SEQ, [a, SILENT, SEQ("b", "c")]) == SEQ("a", "b", "c")
    assert simplified(Operator.XOR, [SILENT, XOR("a", SILENT)]) == XOR("a", SILENT)
    assert simplified(Operator.AND, [a, SILENT]) == a
    assert simplified(Operator.LOOP, [SILENT, SILENT]) == SILENT
    assert simplified(Operator.LOOP, [LOOP("a", "b"), SILENT]) == LOOP(LOOP("a", "b"), SILENT)


@pytest.mark.parametrize(
    "arguments",
    [
        (Operator.SEQ,),
        (None, (SILENT,)),
        (Operator.LOOP, (SILENT,)),
        (Operator.XOR, (SILENT,), "a"),
    ],
)
def test_malformed_nodes_are_refused(arguments):
    with pytest.raises(ValueError, match="children"):
        Tree(*arguments)


def test_depth_is_harmless():
    tree = deep_tree(1500)
    assert len({tree, pickle.loads(pickle.dumps(tree)), copy.deepcopy(tree)}) == 1
    assert str(tree).count("(") == len(tree.activities()) - 1 == 1500
