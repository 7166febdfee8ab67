"""A simulated software team, with the role sizes of the role study: 82 people and a bot."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import numpy as np
import pandas as pd

from ..read import Source

NAME = "Simulated software team"
FIRST_DAY = datetime(2025, 1, 6)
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

Step = tuple[datetime, str]


def team_source() -> Source:
    return Source(NAME, simulate_team().to_csv(index=False).encode())


def simulate_team(seed: int = 0) -> pd.DataFrame:
    """A row per action, with the columns `user`, `time`, `activity`, `role` and `manager`."""
    rng = np.random.default_rng(seed)
    roles = rng.permutation([role for role, (size, _) in ROLES.items() for _ in range(size)])
    large_roles = [number for number, role in enumerate(roles) if ROLES[role][0] > 10]
    managers = rng.choice(large_roles, MANAGERS, replace=False)
    rows = [("ci-bot", *step, "Bot", "no") for step in _bot()]
    for number, role in enumerate(roles):
        manages = number in managers
        for step in _person(MANAGING if manages else ROLES[role][1], rng):
            rows.append((f"dev-{number + 1:02}", *step, role, "yes" if manages else "no"))
    log = pd.DataFrame(rows, columns=["user", "time", "activity", "role", "manager"])
    return log.sort_values("time", kind="stable", ignore_index=True)


def _person(weights: dict[str, float], rng: np.random.Generator) -> Iterator[Step]:
    mix = rng.dirichlet([2 * weights.get(task, 0) + ANY_TASK for task in TASKS])
    tasks = list(TASKS.values())
    for day in rng.choice(WORKING_DAYS, rng.integers(20, 60), replace=False).tolist():
        time = FIRST_DAY + timedelta(weeks=day // 5, days=day % 5, hours=int(rng.integers(7, 12)))
        for task in rng.choice(len(tasks), rng.integers(1, 5), p=mix):
            for step in tasks[task]:
                for _ in range(_repeats(step, rng)):
                    time += timedelta(seconds=int(min(rng.lognormal(5.5, 1.1), 3600)))
                    yield time, step.rstrip("?+")


def _repeats(step: str, rng: np.random.Generator) -> int:
    if step.endswith("+"):
        return int(rng.geometric(0.55))
    return int(rng.random() < 0.5) if step.endswith("?") else 1


def _bot() -> Iterator[Step]:
    for run in range(WORKING_DAYS * 7 // 5 * 6):
        for second, step in enumerate(["update", "build", "run tests", "run tests"]):
            yield FIRST_DAY + timedelta(hours=4 * run, seconds=second), step
