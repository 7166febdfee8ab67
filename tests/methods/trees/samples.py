"""Short ways to write trees and logs, and random ones."""

from itertools import pairwise

import numpy as np
import pandas as pd

from core.methods.trees.tree import SILENT, Operator, Tree
from core.model.eventlog import EventLog


def _builder(operator):
    def build(*children):
        parts = (child if isinstance(child, Tree) else Tree(activity=child) for child in children)
        return Tree(operator, tuple(parts))

    return build


SEQ, XOR, AND, LOOP = map(_builder, Operator)

# The two trees of the role study's figures 3 and 4.
LEFT = SEQ(XOR("A", "B"), AND(XOR("C", "D"), "E"))
RIGHT = SEQ(XOR("A", "B"), XOR(AND("C", "D"), "E"))


def deep_tree(levels):
    tree = Tree(activity="last")
    for level in range(levels):
        tree = (XOR if level % 2 else SEQ)(f"a{level}", tree)
    return tree


def random_tree(rng, names):
    if len(names) == 1 and rng.random() < 0.7:
        return Tree(activity=names[0])
    if len(names) == 1 or rng.random() < 0.1:
        return rng.choice([XOR, LOOP])(random_tree(rng, names), SILENT)
    build = rng.choice([SEQ, XOR, AND, LOOP])
    cuts = rng.sample(range(1, len(names)), 1 if build is LOOP else min(2, len(names) - 1))
    bounds = [0, *sorted(cuts), len(names)]
    return build(*(random_tree(rng, names[start:stop]) for start, stop in pairwise(bounds)))


def random_trees(rng, count, names="abcdefgh"):
    """Each has some of the names, in its own order."""
    return [random_tree(rng, rng.sample(names, rng.randint(1, len(names)))) for _ in range(count)]


def play(rng, tree):
    """A random trace that the tree allows."""
    if tree.operator is None:
        return list(tree.activities())
    if tree.operator is Operator.XOR:
        return play(rng, rng.choice(tree.children))
    if tree.operator is Operator.LOOP:
        body, redo = tree.children
        steps = [body, *[redo, body] * rng.choice([0, 0, 1, 2])]
        return [name for step in steps for name in play(rng, step)]
    parts = [play(rng, child) for child in tree.children]
    turns = [i for i, part in enumerate(parts) for _ in part]
    if tree.operator is Operator.AND:
        rng.shuffle(turns)
    return [parts[turn].pop(0) for turn in turns]


def log_of(people):
    """An event log from each person's traces."""
    actors = sorted(people)
    traces = [trace for actor in actors for trace in people[actor]]
    names = sorted({name for trace in traces for name in trace})
    activity = np.array([names.index(name) for trace in traces for name in trace], dtype=np.int32)
    return EventLog(
        actors=tuple(actors),
        activities=tuple(names),
        activity=activity,
        bounds=np.cumsum([0, *map(len, traces)]),
        owner=np.repeat(np.arange(len(actors)), [len(people[actor]) for actor in actors]),
        session_names=pd.Index(map(str, range(len(traces)))),
        instant=None,
        local=None,
        labels=pd.DataFrame(index=actors),
        rows_read=len(activity),
    )
