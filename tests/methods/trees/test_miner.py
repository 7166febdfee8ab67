import random

import pytest

from core.methods.trees.tree import SILENT, Tree
from tests.methods.trees.oracle import our_tree, pm4py_tree
from tests.methods.trees.samples import AND, LOOP, SEQ, XOR, play, random_trees


@pytest.mark.parametrize(
    ("traces", "expected"),
    [
        ([], SILENT),
        (["", ""], SILENT),
        (["a"], Tree(activity="a")),
        (["a", ""], XOR("a", SILENT)),
        (["aa"], LOOP("a", SILENT)),
        (["ab", "c"], XOR(SEQ("a", "b"), "c")),
        (["abcd", "acbd"], SEQ("a", AND("b", "c"), "d")),
        (["a", "aba", "aca"], LOOP("a", XOR("b", "c"))),
        (["a", "ab", "abc"], SEQ("a", XOR(SILENT, SEQ("b", XOR(SILENT, "c"))))),
        (["ab", "abab"], LOOP(SEQ("a", "b"), SILENT)),
    ],
)
def test_small_logs(traces, expected):
    assert our_tree(traces) == expected


def test_a_step_is_optional_only_when_skipped_more_often_than_the_noise_share():
    assert our_tree(["abc"] * 4 + ["ac"]) == SEQ("a", "b", "c")
    assert our_tree(["abc"] * 3 + ["ac"]) == SEQ("a", XOR("b", SILENT), "c")


def shapeless_log(rng):
    names = "abcdefgh"[: rng.randint(1, 8)]
    return [rng.choices(names, k=rng.randint(0, 7)) for _ in range(rng.randint(1, 7))]


def log_with_slips(rng):
    (tree,) = random_trees(rng, 1, "abcdefghij")
    traces = [play(rng, tree) for _ in range(rng.randint(1, 12))]
    for trace in traces:
        if rng.random() < 0.3:
            trace.insert(rng.randint(0, len(trace)), rng.choice("abcdefghij"))
    return traces


@pytest.mark.parametrize("make_log", [shapeless_log, log_with_slips])
@pytest.mark.parametrize("noise", [0, 0.1, 0.2, 0.5, 0.9, 1])
def test_random_logs_get_the_tree_that_pm4py_finds(noise, make_log):
    rng = random.Random(noise)
    for _ in range(120):
        traces = [trace for trace in make_log(rng) for _ in range(rng.choice([1, 1, 2, 10]))]
        assert our_tree(traces, noise) == pm4py_tree(traces, noise), traces


def test_a_log_that_only_a_flower_fits():
    traces = ["ad", "ae", "be", "bf", "cf", "cg", "hg", "hd"]
    assert our_tree(traces) == pm4py_tree(traces) == LOOP(SILENT, XOR(*"abcdefgh"))


def test_hundreds_of_nested_activities():
    names = [f"a{i:03}" for i in range(250)]
    expected = Tree(activity=names[-1])
    for name in reversed(names[:-1]):
        expected = SEQ(name, XOR(SILENT, expected))
    assert our_tree([names[: i + 1] for i in range(len(names))], noise=0) == expected
