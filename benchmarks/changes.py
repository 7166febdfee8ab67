"""Moves that are planted in real logs, and false ones in shuffled logs, beside ruptures.

python -m benchmarks.changes [DRAWS]

People of different groups trade the later halves of their sessions. Each keeps their own dates.
"""

import sys
import time

import numpy as np
import pandas as pd
import ruptures

from core import changes, cluster
from tests.shared import DATA

LOGS = {"unix-commands": "unix-commands.csv.gz", "bpic2012": "bpic2012.xes.gz"}
FIRST_SEED = 200
PAIRS, FEWEST_SESSIONS = 4, 20


def rebuilt(people, sources):
    """A log in which each session has its own owner and start, and the events of its source."""
    log = people.log
    kept = np.flatnonzero(people.owner >= 0)
    lengths = np.diff(log.bounds)[sources[kept]]
    session = np.repeat(kept, lengths)
    events = np.concatenate([np.arange(*log.bounds[[s, s + 1]]) for s in sources[kept]])
    columns = {
        "user": np.array(people.ids)[people.owner[session]],
        "activity": np.array(log.activities)[log.activity[events]],
        "time": log.local[log.bounds[session]],
        "session": session.astype(str),
    }
    return pd.DataFrame(columns)


def traded(result, rng):
    """The sources, and by person the place of their first traded session."""
    people, groups = result.items, result.groups
    sources, truth = np.arange(len(people.owner)), {}
    able = [
        p for p, own in enumerate(people.sessions) if len(own) >= FEWEST_SESSIONS and groups[p] >= 0
    ]
    while len(truth) < 2 * PAIRS:
        a, b = rng.choice(able, 2, replace=False)
        if groups[a] != groups[b] and not {a, b} & truth.keys():
            halves = [people.sessions[p][len(people.sessions[p]) // 2 :] for p in (a, b)]
            for own, other, person in zip(halves, halves[::-1], (a, b), strict=True):
                # The other's sessions are spread over this half, and repeat if they are too few.
                sources[own] = np.resize(other, len(own))
                truth[person] = len(people.sessions[person]) // 2
    return sources, truth


def shuffled(people, rng):
    sources = np.arange(len(people.owner))
    for own in people.sessions:
        sources[own] = rng.permutation(own)
    return sources


def peer_gains(people, sources):
    """Per person, the share of the variance that ruptures' best split of their counts explains."""
    gains = []
    for own in people.sessions:
        counts = people.habits.activities.matrix[sources[own]]
        counts = counts[:, np.unique(counts.indices)].toarray()
        if len(own) < 8:
            gains.append(0)
            continue
        model = ruptures.Binseg("l2", min_size=4, jump=1).fit(counts)
        cut, whole = model.predict(n_bkps=1), model.cost.error(0, len(own))
        gains.append(len(own) * (1 - model.cost.sum_of_costs(cut) / max(whole, 1e-9)))
    return np.array(gains)


def measure(name, draws):
    result = cluster(DATA / "roles" / LOGS[name])
    people, rng = result.items, np.random.default_rng(FIRST_SEED)
    days = people.log.local[people.log.bounds[:-1]].astype("datetime64[D]")
    errors, flagged, peer_true, peer_false = [], 0, [], []
    for _ in range(draws):
        sources, truth = traded(result, rng)
        moves = changes(rebuilt(people, sources), min_events=1).moves
        for person, place in truth.items():
            own = days[people.sessions[person]]
            dates = (
                moves["date"][moves["id"] == people.ids[person]].to_numpy().astype("datetime64[D]")
            )
            # A date can hold several sessions, of which the nearest counts.
            misses = [abs(np.flatnonzero(own == day) - place).min() for day in dates]
            errors.append(min(misses, default=np.nan))
        peer_true += [*peer_gains(people, sources)[[*truth]]]
        sources = shuffled(people, rng)
        flagged += changes(rebuilt(people, sources), min_events=1).moves["id"].nunique()
        peer_false += [*peer_gains(people, sources)]
    errors, tested = np.array(errors), draws * len(people.ids)
    found = ~np.isnan(errors)
    peer_missed = np.mean(np.array(peer_true) <= np.sort(peer_false)[-flagged - 1])
    as_it_is = changes(DATA / "roles" / LOGS[name])
    start = time.perf_counter()
    movers = as_it_is.moves["id"].nunique()
    print(
        f"{name}: found {found.mean():.0%} of {len(errors)}, {np.mean(errors[found] <= 3):.0%} of "
        f"those within three sessions. Shuffled, flagged {flagged} of {tested}. Missed "
        f"{1 - found.mean():.0%}, and ruptures {peer_missed:.0%} at as many false alarms. "
        f"As it is: {movers} of {len(people.ids)} moved, in {time.perf_counter() - start:.1f} s.",
        flush=True,
    )


if __name__ == "__main__":
    for name in LOGS:
        measure(name, int(sys.argv[1]) if sys.argv[1:] else 10)
