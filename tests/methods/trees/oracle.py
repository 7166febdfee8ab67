"""pm4py's miner, which ours must agree with, and ways to pass traces and trees between the two."""

import os
from collections import Counter

import numpy as np

from core.methods.trees.miner import mine
from core.methods.trees.tree import Operator, Tree

os.environ.setdefault("PM4PY_SHOW_PROGRESS_BAR", "False")
os.environ.setdefault("PM4PY_SHOW_INTERNAL_WARNINGS", "False")

from pm4py.algo.discovery.inductive.dtypes.im_ds import IMDataStructureUVCL
from pm4py.algo.discovery.inductive.variants.imf import IMFUVCL
from pm4py.objects.process_tree.utils.generic import fold


def our_tree(traces, noise=0.2):
    names = sorted({name for trace in traces for name in trace})
    code = {name: i for i, name in enumerate(names)}
    activity = np.array([code[name] for trace in traces for name in trace], dtype=int)
    return mine(activity, np.array([len(trace) for trace in traces], dtype=int), names, noise)


def pm4py_tree(traces, noise=0.2):
    return from_pm4py(pm4py_mine(Counter(map(tuple, traces)), noise))


def pm4py_mine(variants, noise=0.2):
    options = {"noise_threshold": noise}
    return fold(IMFUVCL(options).apply(IMDataStructureUVCL(variants), options))


def from_pm4py(node):
    if node.operator is None:
        return Tree(activity=node.label)
    return Tree(Operator(node.operator.value), tuple(map(from_pm4py, node.children)))


def sessions_by_person(log):
    return {actor: np.flatnonzero(log.owner == i) for i, actor in enumerate(log.actors)}


def named_traces(log, sessions, alphabet):
    names = np.array(alphabet.names, dtype=object)[alphabet.codes]
    return [tuple(names[log.activity[log.bounds[s] : log.bounds[s + 1]]]) for s in sessions]
