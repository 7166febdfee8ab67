"""From a file to cophenetic groups with a silhouette curve, as whole processes, beside a peer.

python -m benchmarks.pipeline [--all]

The peer needs rustxes. It takes ten minutes on all of kave-events, so that needs `--all`.
With ebi-pm installed, its miner is timed too.
"""

import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import logkin, python
from core.methods.trees.models import mine_models
from tests.methods.trees.oracle import named_traces, sessions_by_person
from tests.methods.trees.public_logs import FILES, read_log, spread
from tests.shared import DATA


def race(name, path, runs):
    ours = min(logkin("cluster", path, "--preset", "study", "--quick")[0] for _ in range(3))
    theirs = min(python("-m", "benchmarks.peer_pipeline", path)[0] for _ in range(runs))
    print(f"{name}: {ours:.2f} s against {theirs:.1f} s, ratio {theirs / ours:.1f}", flush=True)


def kave_as_csv(path, people):
    """Its 60 most common activities, so that both sides mine the same traces."""
    log = read_log("kave-events", DATA / FILES["kave-events"])
    users, activities = np.array(log.actors)[log.owner[log.session]], np.array(log.activities)
    rows = pd.DataFrame({"user": users, "activity": activities[log.activity], "time": log.local})
    rows[rows["user"].isin(spread(log, people or len(log.actors)))].to_csv(path, index=False)


def against_ebi():
    import ebi

    for name, people in (("purchasing", 27), ("bpic2012", 12), ("kave-events", 4)):
        log = read_log(name, DATA / FILES[name])
        everyone = sessions_by_person(log)
        sessions = {person: everyone[person] for person in spread(log, people)}
        start = time.perf_counter()
        alphabet = mine_models(log, sessions).alphabet
        ours, theirs = time.perf_counter() - start, 0
        for own in sessions.values():
            language = _stochastic_language(named_traces(log, own, alphabet))
            start = time.perf_counter()
            ebi.discover_non_stochastic_inductive_miner_infrequent(language, 0.2)
            theirs += time.perf_counter() - start
        print(
            f"miner, {name}, {people} people: {ours:.3f} s against "
            f"Ebi's {theirs:.3f} s, ratio {theirs / ours:.1f}"
        )


def _stochastic_language(traces):
    """Ebi's own text format, which spares it the parsing of XES."""
    counts = pd.Series(traces).value_counts()
    lines = ["finite stochastic language", len(counts)]
    for trace, number in counts.items():
        lines += [f"{number}/{len(traces)}", len(trace), *trace]
    return "\n".join(map(str, lines)) + "\n"


if __name__ == "__main__":
    race("bpic2012", DATA / FILES["bpic2012"], runs=2)
    with tempfile.TemporaryDirectory() as folder:
        people = None if "--all" in sys.argv else 4
        kave_as_csv(Path(folder) / "kave.csv", people)
        race(f"kave-events, {people or 'all'} people", Path(folder) / "kave.csv", runs=1)
    if find_spec("ebi"):
        against_ebi()
