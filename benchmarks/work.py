"""Hand-overs and teams beside pm4py's two networks. Both start from a log that is in memory.

python -m benchmarks.work
"""

import time

import numpy as np
import pandas as pd
import pm4py

from core.api import prepare
from core.findings.work.handovers import handovers
from core.kinds.people.distances.together import together
from core.kinds.people.items import People
from tests.shared import DATA

KEYS = {"user": "org:resource", "case": "case:concept:name", "activity": "concept:name"}


def cases(events, people=500, crowd=0):
    """Cases of ten steps within teams of 25. `crowd` more people all touch one case."""
    rng, case = np.random.default_rng(0), np.arange(events) // 10
    user = case % (people // 25) * 25 + rng.integers(25, size=events)
    user[:crowd], case[:crowd] = np.arange(crowd) % people, 0
    seconds = 600 * case + rng.integers(3 * 86_400, size=events)
    table = {
        "user": user.astype(str),
        "case": case.astype(str),
        "activity": rng.integers(20, size=events).astype(str),
        "time": pd.Timestamp("2024-01-01") + pd.to_timedelta(seconds, "s"),
    }
    return pd.DataFrame(table).sort_values("time", ignore_index=True)


def seconds(work):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    first = once()
    return first if first > 3 else min(first, once(), once())


def ours(data):
    dataset, settings = prepare(data, None, {})
    log = dataset.items(settings).log
    names, nobody = pd.Index(log.actors), np.zeros(len(log.actors), bool)
    network = seconds(lambda: handovers(log, nobody).between(np.arange(len(names)), names))
    return log, network, seconds(lambda: together(People.of(log)))


def race(name, data):
    log, network, teams = ours(data)
    columns = {
        "user": np.array(log.actors)[log.owner[log.session]],
        "case": log.case.astype(str),
        "activity": np.array(log.activities)[log.activity],
        "time:timestamp": pd.to_datetime(log.instant, utc=True),
    }
    frame = pd.DataFrame(columns).rename(columns=KEYS).sort_values([KEYS["case"], "time:timestamp"])
    for what, own, peer in (
        ("hand-overs", network, pm4py.discover_handover_of_work_network),
        ("teams", teams, pm4py.discover_working_together_network),
    ):
        theirs = seconds(lambda peer=peer: peer(frame))
        print(
            f"{name}, {what}: {own:.3f} s, pm4py {theirs:.2f} s, {theirs / own:.1f} times",
            flush=True,
        )


if __name__ == "__main__":
    race("bpic2012", DATA / "roles" / "bpic2012.xes.gz")
    race("a million events", cases(1_000_000))
    for crowd in (0, 300_000):
        _, network, teams = ours(cases(1_000_000, 3_000, crowd))
        print(f"3,000 people, {crowd:,} events in one case: {network:.2f} s and {teams:.2f} s")
