"""Time the tree distances, and compare greedy graph edit distance with exact search.

python -m benchmarks.ged
"""

import random
from itertools import combinations
from time import process_time

import numpy as np

from core.methods.trees.cophenetic import cophenetic
from core.methods.trees.ged import ged
from core.methods.trees.models import mine_models
from core.methods.trees.profile import profile
from tests.methods.trees.exact_ged import exact_ged, is_small
from tests.methods.trees.oracle import sessions_by_person
from tests.methods.trees.public_logs import FILES, read_log
from tests.methods.trees.samples import random_tree, random_trees
from tests.shared import DATA

ROW = "{:<24} {:>6} {:>13} {:>10} {:>7}"


def timed(function, *arguments):
    start = process_time()
    result = function(*arguments)
    return result, process_time() - start


def time_distances(name, trees, distances):
    seconds = {distance: f"{timed(distance, trees)[1]:.2f}" for distance in distances}
    cells = (seconds.get(distance, "") for distance in (cophenetic, profile, ged))
    print(ROW.format(name, len(trees), *cells), flush=True)


def compare_with_exact_search():
    trees = list(filter(is_small, dict.fromkeys(random_trees(random.Random(0), 60, "abcdefg"))))
    matrix, greedy_time = timed(ged, trees)
    exact, exact_time = timed(lambda: [exact_ged(*pair) for pair in combinations(trees, 2)])
    excess = matrix[np.triu_indices(len(trees), 1)] / exact - 1
    print(
        f"\nOn {len(exact):,} pairs of small trees, greedy matching is exact for "
        f"{np.mean(excess == 0):.0%}.\nIts excess is {excess.mean():.1%} on average, from "
        f"{excess.min():.0%} to {excess.max():.0%}. It is {exact_time / greedy_time:.0f} times "
        "as fast as exact search."
    )


def main():
    print(ROW.format("trees", "people", "cophenetic s", "profile s", "ged s"))
    for name in ("bpic2012", "unix-commands"):
        if not (DATA / FILES[name]).exists():
            print(f"{name} is not in {DATA}; set LOGKIN_DATA")
            continue
        log = read_log(name, DATA / FILES[name])
        trees = mine_models(log, sessions_by_person(log)).trees
        time_distances(name, trees, [cophenetic, profile, ged])

    rng = random.Random(0)
    names = [f"a{i}" for i in range(100)]
    full = [random_tree(rng, rng.sample(names, len(names))) for _ in range(2000)]
    time_distances("random, 100 activities", full[:100], [cophenetic, profile, ged])
    time_distances("random, 100 activities", full, [cophenetic, profile])
    compare_with_exact_search()


if __name__ == "__main__":
    main()
