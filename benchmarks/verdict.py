"""How often the verdict is right on simulated logs, what it says on real ones, and how fast.

python -m benchmarks.verdict [DRAWS]
"""

import sys
import time
from collections import Counter

import numpy as np

from benchmarks.quality import ROLES, labelled_logs
from core import cluster
from core.api import prepare
from tests import logs

WITH_TEAMS = {"mix of activities": logs.mix_teams, "order only": logs.order_teams}
WITHOUT = {
    "unequal volumes": logs.unequal_volumes,
    "one cloud": logs.one_cloud,
    "one cloud, unequal volumes": lambda people, seed: logs.one_cloud(
        people, seed, sessions=np.resize([4, 80], people)
    ),
    "continuum": logs.continuum,
}


def simulated(draws):
    sizes = np.resize([20, 36, 60, 100], draws)
    for name, simulate in WITH_TEAMS.items():
        outcomes = Counter()
        for seed, people in enumerate(sizes):
            k = 2 + seed % 5 % (people // 5)
            result = cluster(simulate(k, people, 1000 + seed))
            outcomes[f"{result.verdict}, {'right' if result.k == k else 'wrong'} k"] += 1
        print(f"teams by {name}: {dict(outcomes)}", flush=True)
    for name, simulate in WITHOUT.items():
        verdicts = Counter(
            cluster(simulate(n, 1000 + seed)).verdict for seed, n in enumerate(sizes)
        )
        print(f"no teams, {name}: {dict(verdicts)}", flush=True)


def real():
    others = {
        "bpic2012": ROLES / "bpic2012.xes.gz",
        "100 simulated people": logs.mix_teams(people=100),
    }
    unlabelled = [(name, *prepare(data, None, {}), None) for name, data in others.items()]
    for name, dataset, settings, label in [*labelled_logs(), *unlabelled]:
        dataset.result(settings)
        start = time.perf_counter()
        result = dataset.result(settings, check=True)
        seconds = time.perf_counter() - start
        match = f", AMI {result.ami(label):.2f}" if label else ""
        print(
            f"{name}: {result.verdict} at k = {result.k}{match}, {seconds:.1f} s. {result.sentence}"
        )


if __name__ == "__main__":
    real()
    simulated(int(sys.argv[1]) if sys.argv[1:] else 40)
