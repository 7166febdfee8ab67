import random

import numpy as np
import pytest

from core.methods.trees.footprint import count_steps, fitness, footprint, precision
from core.methods.trees.tree import SILENT
from tests.methods.trees.samples import LOOP, SEQ, XOR, deep_tree, random_trees

NAMES = "abcde"


def steps_of(*traces):
    activity = np.array([NAMES.index(name) for trace in traces for name in trace], dtype=int)
    return count_steps(activity, np.array([len(trace) for trace in traces]), len(NAMES))


def steps_of_petri_net(tree):
    """Walks every state of pm4py's Petri net for the tree, remembering the last activity."""
    from pm4py.objects.conversion.process_tree.variants import to_petri_net
    from pm4py.objects.petri_net import semantics

    from core.methods.trees.export import _pm4py_node

    net, start, end = to_petri_net.apply(tree.reduce(_pm4py_node))
    allowed = np.zeros((len(NAMES) + 1,) * 2, bool)
    seen, stack = set(), [(start, 0)]
    while stack:
        marking, last = stack.pop()
        if (state := (frozenset(marking.items()), last)) in seen:
            continue
        seen.add(state)
        allowed[last, 0] |= marking == end
        for move in semantics.enabled_transitions(net, marking):
            now = NAMES.index(move.label) + 1 if move.label else last
            allowed[last, now] |= bool(move.label)
            stack.append((semantics.execute(move, net, marking), now))
    return allowed


def test_the_footprint_is_that_of_pm4pys_petri_net():
    for tree in random_trees(random.Random(0), 300, NAMES):
        assert (footprint(tree, NAMES) == steps_of_petri_net(tree)).all(), tree


def test_fitness_and_precision_by_hand():
    allowed = footprint(SEQ("a", XOR("b", "c", "d")), NAMES)
    steps = steps_of("ab", "ab", "ac", "ae")
    # Of 12 steps, a-e and e-end are not allowed.
    assert fitness(allowed, steps) == pytest.approx(10 / 12)
    # Start, b and c (7 uses) take all that is allowed, and a (4 uses) two of three.
    assert precision(allowed, steps) == pytest.approx((7 + 4 * 2 / 3) / 11)


def test_a_flower_fits_everything_and_is_imprecise():
    flower, steps = footprint(LOOP(SILENT, XOR(*NAMES)), NAMES), steps_of("abcde")
    assert (fitness(flower, steps), precision(flower, steps)) == pytest.approx((1, 1 / 6))


def test_depth_is_harmless():
    tree = deep_tree(1200)
    assert footprint(tree, tree.activities()).any(axis=1).all()
