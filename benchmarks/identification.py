"""The default identifier beside the study's method: errors on the same split, speed and memory.

python -m benchmarks.identification [--large]
"""

import resource
import sys
import time
from itertools import product

import numpy as np
from sklearn.metrics import balanced_accuracy_score

from core.api import prepare
from core.findings.identify.identification import identification
from core.findings.identify.study import CLASSIFIERS, WEIGHTINGS, granularities, predictions, tuned
from core.kinds.people.habits import Habits
from tests.logs import walk
from tests.shared import DATA

LOGS = {
    "kave-events": ("ide/kave-events.csv.gz", 100, 5),
    "unix-commands": ("roles/unix-commands.csv.gz", 20, 10),
    "bpic2012": ("roles/bpic2012.xes.gz", 20, 10),
}


def compare(name, file, events, sessions):
    dataset, settings = prepare(
        DATA / file, None, {"min_session_events": events, "min_sessions": sessions}
    )
    found = identification(dataset, settings)
    sample, later = found.sample, found.sample.later
    start = time.perf_counter()
    ours = found.evaluation.accuracy
    seconds = time.perf_counter() - start
    print(f"{name}: {len(sample.ids)} people, {later.sum()} of {len(later)} sessions tested")
    print(f"  logkin: accuracy {ours:.3f}, top 3 {found.evaluation.top3:.3f}, {seconds:.2f} s")
    print(f"  {found.strangers_sentence}\n  {found.unusual.sentence}")
    views = granularities(dataset, settings)
    for granularity, weighting, classifier in product(views, WEIGHTINGS, CLASSIFIERS):
        start = time.perf_counter()
        counts = Habits(views[granularity].log).activities.matrix[sample.sessions]
        guesses = predictions(
            tuned(classifier, weighting, 3), counts[~later], sample.owner[~later], counts[later]
        )
        slower = (time.perf_counter() - start) / seconds
        theirs = balanced_accuracy_score(sample.owner[later], guesses)
        print(
            f"  {classifier}, {granularity}, {weighting}: accuracy {theirs:.3f}; logkin makes "
            f"{(1 - ours) / (1 - theirs):.2f} of its errors, {slower:.1f} times as fast"
        )


def large():
    rng = np.random.default_rng(0)
    log = walk(rng.dirichlet(np.full(90, 0.1), (85, 90)), rng, sessions=50, length=2600)
    start = time.perf_counter()
    found = identification(*prepare(log, None, {}))
    print(f"{len(log):,} simulated events: {found.headline}. {found.strangers_sentence}")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"  {time.perf_counter() - start:.0f} s, peak {peak:.1f} GB with the simulation")


if __name__ == "__main__":
    if "--large" in sys.argv:
        large()
    else:
        for name, setup in LOGS.items():
            compare(name, *setup)
