"""Simulated logs with a known answer."""

from functools import partial

import numpy as np
import pandas as pd

from core import cluster

quickly = partial(cluster, quick=True)

START = np.datetime64("2024-01-01T09:00:00")


def log_of(**traces):
    """`log_of(ann=["ab", "c"])`: a day per trace, and an activity per letter, a minute apart."""
    rows = [
        (person, activity, START + np.timedelta64(day, "D") + np.timedelta64(step, "m"))
        for person, days in traces.items()
        for day, trace in enumerate(days)
        for step, activity in enumerate(trace)
    ]
    return pd.DataFrame(rows, columns=["user", "activity", "time"])


def walk(chains, rng, sessions=20, length=12, teams=None):
    """Each person follows their own Markov chain. `sessions` is one number, or one per person."""
    people, size = len(chains), len(chains[0])
    counts = np.broadcast_to(sessions, people)
    person = np.repeat(np.arange(people), counts)
    day = np.concatenate([np.arange(count) for count in counts])
    ladders = np.cumsum(chains, axis=2)
    steps = [rng.integers(size, size=len(person))]
    for _ in range(length):
        draw = rng.random((len(person), 1))
        steps.append((ladders[person, steps[-1]] < draw).sum(axis=1).clip(max=size - 1))
    seconds = day[:, None] * 86400 + rng.lognormal(4, 1, (len(person), length)).cumsum(axis=1)
    log = pd.DataFrame(
        {
            "user": pd.Index([f"p{number:04}" for number in range(people)])[person.repeat(length)],
            "activity": pd.Index([f"step {number}" for number in range(size)])[
                np.ravel(steps[1:], "F")
            ],
            "time": START + seconds.ravel().astype("timedelta64[s]"),
        }
    )
    return (
        log if teams is None else log.assign(team=[f"t{teams[p]}" for p in person.repeat(length)])
    )


def mixing(mixes):
    """Chains that draw each activity from a person's mix, whatever came before."""
    return np.repeat(np.asarray(mixes)[:, None, :], len(mixes[0]), axis=1)


def mix_teams(k=3, people=36, seed=0, activities=14, sessions=20):
    """Teams that differ in how often they do each activity."""
    rng = np.random.default_rng(seed)
    centres, teams = rng.dirichlet(np.full(activities, 0.6), k), np.arange(people) % k
    mixes = [rng.dirichlet(150 * centres[team] + 0.05) for team in teams]
    return walk(mixing(mixes), rng, sessions, teams=teams)


def order_teams(k=3, people=36, seed=0, activities=10):
    """Teams that do every activity equally often, each in its own order."""
    rng = np.random.default_rng(seed)
    chains = np.full((k, activities, activities), 0.3 / activities)
    for chain in chains:
        ring = rng.permutation(activities)
        chain[ring, np.roll(ring, 1)] += 0.7
    teams = np.arange(people) % k
    return walk(chains[teams], rng, teams=teams)


def unequal_volumes(people=36, seed=0, activities=14):
    """One behaviour. Half of the people are 20 times as active as the others."""
    rng = np.random.default_rng(seed)
    chain = rng.dirichlet(np.full(activities, 0.4), activities)
    return walk([chain] * people, rng, sessions=np.resize([4, 80], people))


def one_cloud(people=36, seed=0, activities=14, sessions=20):
    """Everyone has a mix of their own, scattered around one centre."""
    rng = np.random.default_rng(seed)
    return walk(mixing(rng.dirichlet(rng.uniform(0.5, 3, activities), people)), rng, sessions)


def continuum(people=36, seed=0, activities=14, sessions=40):
    """Everyone lies somewhere on the line between two mixes."""
    rng = np.random.default_rng(seed)
    one, other = rng.dirichlet(np.full(activities, 0.6), 2)
    share = rng.random((people, 1))
    return walk(mixing(share * one + (1 - share) * other), rng, sessions)


SECRET = "Qwxzy"


def with_real_names(log):
    """`SECRET` in people's names, inside an activity, and in managers who have no events."""
    users = log["user"].str.replace("p", f"{SECRET} ")
    activities = log["activity"].replace("step 1", f"mail to {SECRET.lower()} 0004")
    return log.assign(user=users, activity=activities, manager=f"{SECRET} of " + log["team"])


def individuals(people=10, sessions=20, likeness=0.3, seed=0):
    """Everyone has an order of work of their own. A higher `likeness` makes them more alike."""
    rng = np.random.default_rng(seed)
    return walk(rng.dirichlet(np.full(12, likeness), (people, 12)), rng, sessions, length=20)
