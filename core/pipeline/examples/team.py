"""A simulated software team, with the role sizes of the role study: 82 people and a bot."""

from collections.abc import Iterator
from random import Random

import pandas as pd

from ...read.sources.source import Source

NAME = "Simulated software team"
FIRST_DAY = pd.Timestamp("2025-01-06")
HOUR = 3600
WORKING_DAYS = 90
MANAGERS = 9

# A step that ends in "?" is optional, and one that ends in "+" may repeat.
TASKS = {
    "feature": ["update", "create branch?", "edit code+", "add file?", "build", "diff?", "commit"],
    "refactor": ["update", "move file+", "edit code+", "build", "run tests?", "commit"],
    "test": ["checkout?", "update", "build", "run tests+", "file bug?"],
    "write test": ["update", "edit test+", "run tests+", "commit"],
    "fix": [
        "read ticket",
        "view log",
        "blame?",
        "edit code",
        "run tests",
        "commit",
        "close ticket",
    ],
    "backport": ["switch branch", "merge+", "resolve conflict?", "build", "commit"],
    "support": ["read ticket+", "browse+", "export?", "view log?", "reply to ticket"],
    "document": ["update", "edit docs+", "add file?", "commit"],
    "deploy": ["checkout", "edit config+", "build", "export"],
    "review": ["view log+", "diff+", "comment+", "approve?"],
    "plan": ["browse?", "read ticket+", "assign ticket+", "tag release?"],
}
ROLES: dict[str, tuple[int, dict[str, float]]] = {
    "Forward engineering": (37, {"feature": 12, "refactor": 4, "write test": 1, "review": 1}),
    "Quality assurance": (19, {"test": 12, "write test": 6, "support": 0.5}),
    "Sustaining": (16, {"fix": 10, "backport": 5, "test": 1, "feature": 1}),
    "Support": (5, {"support": 12, "fix": 1}),
    # As in the study, the smallest roles resemble larger ones.
    "Services": (2, {"deploy": 4, "test": 8, "write test": 2}),
    "SWAT": (1, {"feature": 8, "deploy": 3, "fix": 2}),
    "Infrastructure": (1, {"deploy": 6, "backport": 5, "fix": 3}),
    "Technical writing": (1, {"document": 12, "review": 1}),
}
MANAGING = {"review": 9.0, "plan": 7.0, "feature": 0.5}
ANY_TASK = 0.1

Step = tuple[int, str]
"""Seconds since the first day, and an activity."""


def team_source() -> Source:
    return Source(NAME, simulate_team().to_csv(index=False).encode())


def simulate_team(seed: int = 2) -> pd.DataFrame:
    """A row per action, with the columns `user`, `time`, `activity`, `role` and `manager`."""
    rng = Random(seed)
    roles = [role for role, (size, _) in ROLES.items() for _ in range(size)]
    rng.shuffle(roles)
    managers = rng.sample([n for n, role in enumerate(roles) if ROLES[role][0] > 10], MANAGERS)
    rows = [("ci-bot", *step, "Bot", "no") for step in _bot()]
    for number, role in enumerate(roles):
        manages = number in managers
        user, labels = f"dev-{number + 1:02}", (role, "yes" if manages else "no")
        steps = _person(MANAGING if manages else ROLES[role][1], rng)
        rows += [(user, *step, *labels) for step in steps]
    log = pd.DataFrame(rows, columns=["user", "time", "activity", "role", "manager"])
    log["time"] = FIRST_DAY + pd.to_timedelta(log["time"], "s")
    return log.sort_values("time", kind="stable", ignore_index=True)


def _person(weights: dict[str, float], rng: Random) -> Iterator[Step]:
    mix = [rng.gammavariate(2 * weights.get(task, 0) + ANY_TASK, 1) for task in TASKS]
    for day in rng.sample(range(WORKING_DAYS), rng.randrange(20, 60)):
        time = ((day // 5 * 7 + day % 5) * 24 + rng.randrange(7, 12)) * HOUR
        for task in rng.choices([*TASKS.values()], mix, k=rng.randint(1, 4)):
            for step in task:
                for _ in range(_repeats(step, rng)):
                    time += int(min(rng.lognormvariate(5.5, 1.1), HOUR))
                    yield time, step.rstrip("?+")


def _repeats(step: str, rng: Random) -> int:
    if step.endswith("+"):
        return 1 + int(rng.expovariate(0.8))
    return rng.getrandbits(1) if step.endswith("?") else 1


def _bot() -> Iterator[Step]:
    for run in range(WORKING_DAYS * 7 // 5 * 6):
        for second, step in enumerate(["update", "build", "run tests", "run tests"]):
            yield 4 * run * HOUR + second, step
