"""How often the verdict is right on simulated logs, what it says on real ones, and how fast.

python -m benchmarks.verdict [DRAWS]
"""

import sys
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from multiprocessing import Pool

import numpy as np

from benchmarks.quality import ROLES, labelled_logs
from core import cluster
from core.api import prepare
from tests import logs, untidy

FIRST_SEED = 3000
"""Above those that the methods were tried on."""
SIZES = (20, 36, 60, 100)


def tidy_teams(simulate, seed):
    people = SIZES[seed % 4]
    return simulate(2 + seed % 5 % (people // 5), people, seed)


def sized(simulate, seed, **options):
    return simulate(SIZES[seed % 4], seed, **options)


def cloud_of_unequal_volumes(people, seed):
    return logs.one_cloud(people, seed, sessions=np.resize([4, 80], people))


def recorded(fault, with_teams, seed):
    teams = 2 + seed % 3 if with_teams else 1
    return untidy.recorded(fault, seed, teams, activities=(8, 14, 40, 14)[seed % 4])


WITH_TEAMS = {
    "2 to 30 roles, loners and light users": untidy.any_roles,
    "mix of activities": partial(tidy_teams, logs.mix_teams),
    "order only": partial(tidy_teams, logs.order_teams),
    **{f"under {fault}": partial(recorded, fault, True) for fault in untidy.FAULTS},
}
WITHOUT = {
    "unequal volumes": partial(sized, logs.unequal_volumes),
    "one cloud": partial(sized, logs.one_cloud),
    "one cloud of 5 activities": partial(sized, logs.one_cloud, activities=5),
    "one cloud, unequal volumes": partial(sized, cloud_of_unequal_volumes),
    "continuum": partial(sized, logs.continuum),
    **{fault: partial(recorded, fault, False) for fault in untidy.FAULTS},
}


def found(name, seed):
    result = cluster(WITH_TEAMS[name](seed), label="team")
    return f"{result.verdict}, AMI {'0.97 or more' if result.ami('team') >= 0.97 else 'lower'}"


def invented(name, seed):
    result = cluster(WITHOUT[name](seed))
    named = name in untidy.FAULTS and untidy.FAULTS[name] in result.sentence
    return result.verdict + ", cause named" * named


def simulated(draws):
    seeds = range(FIRST_SEED, FIRST_SEED + draws)
    with Pool(2) as pool:
        for title, judge, kinds in (("teams", found, WITH_TEAMS), ("none", invented, WITHOUT)):
            for name in kinds:
                outcomes = Counter(pool.map(partial(judge, name), seeds, chunksize=1))
                print(f"{title}, {name}: {dict(outcomes)}", flush=True)


def seconds_to_check(dataset, settings):
    dataset.result(settings)
    start = time.perf_counter()
    dataset.result(settings, check=True)
    return time.perf_counter() - start


def real():
    others = {
        "bpic2012": ROLES / "bpic2012.xes.gz",
        "100 simulated people": logs.mix_teams(people=100),
        "1,000 simulated people": logs.mix_teams(people=1000),
    }
    unlabelled = [(name, *prepare(data, None, {}), None) for name, data in others.items()]
    for name, dataset, settings, label in [*labelled_logs(), *unlabelled]:
        plain = seconds_to_check(dataset, replace(settings, distance="habits", method="spectral"))
        seconds, result = seconds_to_check(dataset, settings), dataset.result(settings)
        match = f", AMI {result.ami(label):.2f}" if label else ""
        print(
            f"{name}: {result.verdict} at k = {result.k}{match}, {seconds:.1f} s, "
            f"{seconds / plain:.1f} times habits with spectral. {result.sentence}"
        )


if __name__ == "__main__":
    real()
    simulated(int(sys.argv[1]) if sys.argv[1:] else 40)
