"""Simulated logs with what real ones have: small roles, loners, light users, uneven recording."""

import numpy as np
import pandas as pd

from tests.logs import START, walk

DAY = np.timedelta64(1, "D")
SPAN = 240


def chain_of(rng, activities):
    """A mix of activities, with some steps that tend to follow others."""
    mix = rng.dirichlet(np.full(activities, rng.uniform(4, 9) / activities))
    chain = mix * rng.gamma(1.5, size=(activities, activities)) + 1e-9
    return chain / chain.sum(axis=1, keepdims=True)


def personal(chain, rng, likeness=60):
    own = (
        chain * rng.gamma(likeness * chain.mean(axis=0) + 3)[None] / (likeness * chain.mean(0) + 3)
    )
    return own / own.sum(axis=1, keepdims=True)


def roles(sizes, seed=0, activities=30, loners=0, light=0.0):
    """Roles of these sizes, on staggered dates. A loner is a team of one."""
    rng = np.random.default_rng(seed)
    teams = np.repeat(np.arange(len(sizes) + loners), [*sizes, *[1] * loners])
    chains = [chain_of(rng, activities) for _ in range(teams[-1] + 1)]
    sessions = rng.lognormal(3.3, 0.6, len(teams)).astype(int).clip(10, 120)
    sessions[(rng.random(len(teams)) < light) & (teams < len(sizes))] = 3
    log = walk([personal(chains[team], rng) for team in teams], rng, sessions, teams=teams)
    person = log["user"].str[1:].astype(int).to_numpy()
    day = (log["time"].to_numpy() - START) // DAY
    step = np.maximum(rng.uniform(0.3, 1, len(teams)) * SPAN // sessions, 1).astype(int)
    first = (rng.random(len(teams)) * (SPAN - step * sessions)).astype(int)
    return log.assign(time=log["time"] + (first[person] + day * (step[person] - 1)) * DAY)


def any_roles(seed):
    """From 2 to 30 roles of 2 to 100 people, with up to 3 loners and 30% light users."""
    rng = np.random.default_rng([seed, 1])
    number = round(2 * 15 ** rng.random())
    sizes = (2 * 50 ** rng.random(number) ** (1 + number / 15)).round().astype(int)
    sizes[0] = max(sizes[0], 8)
    activities = rng.choice([15, 30, 80, 300]) + number
    return roles(sizes, seed, activities, rng.integers(4), rng.choice([0, 0.15, 0.3]))


def recorded(fault, seed=0, teams=1, people=50, activities=14):
    """Two in five of the people are recorded differently, whatever their team."""
    rng = np.random.default_rng(seed)
    team, odd = np.arange(people) % teams, rng.permutation(people) < 0.4 * people
    chains = np.array([chain_of(rng, activities) for _ in range(teams)])[team]
    sessions = rng.integers(12, 30, people)
    if fault == "drift":
        return _drifting(chains, odd, team, rng)
    sessions *= np.where(odd, {"8 times the events": 8, "20 times the events": 20}.get(fault, 1), 1)
    if fault == "came later":
        sessions[~odd] = 60
    log = walk(chains, rng, sessions, teams=team)
    theirs = odd[log["user"].str[1:].astype(int)]
    if fault in ("minutes", "dates"):
        log.loc[theirs, "time"] = log["time"].dt.floor({"minutes": "min", "dates": "D"}[fault])
    if fault == "rows twice":
        log = pd.concat([log, log[theirs]])
    if fault in ("renamed", "came later"):
        log.loc[theirs, "time"] += 30 * DAY
        old = log["activity"].value_counts().index[rng.integers(4)]
        log.loc[(log["time"] >= START + 30 * DAY) & (log["activity"] == old), "activity"] = "new"
    return log.sort_values("time", kind="stable", ignore_index=True)


def _drifting(chains, odd, team, rng, weeks=12):
    """Some activities grow ten times as common as others do, little by little."""
    trend, logs = rng.normal(0, 1, chains.shape[1]), []
    for week in range(weeks):
        now = chains * np.exp(2 * trend * week / weeks)
        log = walk(now / now.sum(axis=2, keepdims=True), rng, 4, teams=team)
        present = odd == (week >= weeks / 2)
        log = log[present[log["user"].str[1:].astype(int)]]
        logs.append(log.assign(time=log["time"] + 7 * week * DAY))
    return pd.concat(logs, ignore_index=True)


FAULTS = {
    "minutes": "to the minute",
    "dates": "only dates",
    "rows twice": "twice",
    "8 times the events": "times the events",
    "20 times the events": "times the events",
    "renamed": "when they worked",
    "came later": "when they worked",
    "drift": "when they worked",
}
"""Each with the words that should name it."""
