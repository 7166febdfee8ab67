"""The role study's pipeline as one would write it with rustxes, pm4py, SciPy and scikit-learn.

python -m benchmarks.peer_pipeline FILE
"""

import sys
from collections import Counter

import numpy as np
import pandas as pd
from pm4py.algo.discovery.inductive.dtypes.im_ds import IMDataStructureUVCL
from pm4py.algo.discovery.inductive.variants.imf import IMFUVCL
from pm4py.objects.process_tree.utils.generic import fold
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_score


def events(path):
    """Person, day and activity, in order of time."""
    if ".xes" not in path:
        log = pd.read_csv(path, dtype=str)
        log = log.iloc[
            pd.to_datetime(log["time"], utc=True, format="ISO8601").argsort(kind="stable")
        ]
        return log["user"], log["time"].str[:10], log["activity"]
    import rustxes

    log = rustxes.import_xes(path)[0].to_pandas().sort_values("time:timestamp", kind="stable")
    # One event per step, as in logkin: work items by their start, and the rest as they are.
    stage = log["lifecycle:transition"]
    started = log["concept:name"].isin(log["concept:name"][stage == "START"])
    log = log[~(started & (stage == "COMPLETE"))]
    activity = log["concept:name"] + np.where(log["lifecycle:transition"] == "SCHEDULE", ": S", "")
    return log["org:resource"], log["time:timestamp"].dt.date, activity


def fill(node, depth, matrix):
    """Write the depths of common ancestors. Returns the activities and the deepest depth."""
    if node.operator is None:
        own = [] if node.label is None else [int(node.label)]
        matrix[own, own] = depth
        return own, depth
    below, deepest, kind = [], depth, node.operator.value
    for child in node.children:
        start = deepest + 1 if kind in ("->", "*") else depth + (0.5 if kind == "X" else 1)
        own, reached = fill(child, start, matrix)
        matrix[np.ix_(below, own)] = matrix[np.ix_(own, below)] = depth
        below, deepest = below + own, max(deepest, reached)
    return below, deepest


def main(path):
    person, day, activity = events(path)
    codes, names = pd.factorize(activity, sort=True)
    traces = pd.Series(codes, activity.index).map("{:03}".format).groupby([person, day]).agg(tuple)
    vectors, options = [], {"noise_threshold": 0.2}
    for _, own in traces.groupby(level=0):
        if own.map(len).sum() >= 30:
            matrix = np.zeros((len(names), len(names)))
            fill(
                fold(IMFUVCL(options).apply(IMDataStructureUVCL(Counter(own)), options)), 1, matrix
            )
            vectors.append(matrix[np.triu_indices(len(names))])
    distances = pdist(vectors, "cityblock")
    for groups in cut_tree(linkage(distances, "average"), range(2, min(21, len(vectors)))).T:
        print(silhouette_score(squareform(distances), groups, metric="precomputed"))


if __name__ == "__main__":
    main(sys.argv[1])
