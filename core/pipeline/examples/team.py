"""A simulated software team, with the role sizes of the role study: 82 people and a bot.

They pass tickets on within three squads. One person alone signs releases, one has two jobs,
and one is promoted. On one day, a change of tools renames an activity.
"""

from collections.abc import Iterator
from itertools import filterfalse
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
SQUADS = ("Checkout", "Search", "Accounts")
STAGES = {"support": 0, "plan": 0, "review": 2, "test": 3, "write test": 3, "deploy": 4}
"""Where in a ticket's life each task comes. The others come second."""
OTHER_SQUAD = 0.04
OPEN_TICKETS = 12
KEY_ROLE, KEY_STEP = "Infrastructure", "sign release"
PROMOTED_ROLE, PROMOTION_DAY = "Sustaining", 63
OLD_TOOL, NEW_TOOL, TOOL_DAY = "update", "pull", 84
TWO_JOBS = {"feature": 6.0, "support": 9.0}

Step = tuple[int, str]
"""Seconds since the first day, and an activity."""
Task = tuple[str, list[Step]]


def team_source() -> Source:
    return Source(NAME, simulate_team().to_csv(index=False).encode())


def simulate_team(seed: int = 2) -> pd.DataFrame:
    """A row per action: `user`, `time`, `activity`, `ticket`, `role`, `manager` and `squad`."""
    rng = Random(seed)
    roles = [role for role, (size, _) in ROLES.items() for _ in range(size)]
    rng.shuffle(roles)
    managers = rng.sample([n for n, role in enumerate(roles) if ROLES[role][0] > 10], MANAGERS)
    helper = next(n for n, role in enumerate(roles) if ROLES[role][0] > 30 and n not in managers)
    promoted = next(
        n for n, role in enumerate(roles) if role == PROMOTED_ROLE and n not in managers
    )
    tasks = []
    for number, role in enumerate(roles):
        manages, squad = number in managers, SQUADS[roles[:number].count(role) % len(SQUADS)]
        weights = MANAGING if manages else ROLES[role][1]
        own = [*_person(TWO_JOBS if number == helper else weights, rng)]
        if number == promoted:
            managing = _person(MANAGING, Random(seed))
            own = [*filterfalse(_after_promotion, own), *filter(_after_promotion, managing)]
        for task, steps in own:
            manager = manages or (number == promoted and _after_promotion((task, steps)))
            labels = role, "yes" if manager else "no", squad
            if (role, task) == (KEY_ROLE, "deploy"):
                steps.append((steps[-1][0] + 60, KEY_STEP))
            tasks.append((steps, task, f"dev-{number + 1:02}", labels))
    rows = [("ci-bot", *step, "", "Bot", "no", "") for step in _bot()]
    tickets = _Tickets(Random(seed))
    for steps, task, user, labels in sorted(tasks):
        ticket = tickets.take(labels[2], STAGES.get(task, 1))
        rows += [(user, *step, ticket, *labels) for step in steps]
    columns = ["user", "time", "activity", "ticket", "role", "manager", "squad"]
    log = pd.DataFrame(rows, columns=columns)
    log.loc[(log["activity"] == OLD_TOOL) & (log["time"] >= TOOL_DAY * 24 * HOUR), "activity"] = (
        NEW_TOOL
    )
    log["time"] = FIRST_DAY + pd.to_timedelta(log["time"], "s")
    return log.sort_values("time", kind="stable", ignore_index=True)


def _after_promotion(task: Task) -> bool:
    return task[1][0][0] >= PROMOTION_DAY * 24 * HOUR


class _Tickets:
    """Each squad's latest tickets, with the stage that each has reached."""

    def __init__(self, rng: Random) -> None:
        self.rng, self.opened = rng, 0
        self.stages: dict[str, dict[str, int]] = {squad: {} for squad in SQUADS}

    def take(self, squad: str, stage: int) -> str:
        own = self.stages[self.rng.choice(SQUADS) if self.rng.random() < OTHER_SQUAD else squad]
        # A failed test sends a ticket back to be worked on.
        back = 3 if stage == 1 and self.rng.random() < 0.2 else None
        ready = [t for t in [*own][-OPEN_TICKETS:] if stage - 2 <= own[t] < stage or own[t] == back]
        self.opened += not ready
        ticket = ready[0] if ready else f"T-{self.opened}"
        own[ticket] = stage
        return ticket


def _person(weights: dict[str, float], rng: Random) -> Iterator[Task]:
    mix = [rng.gammavariate(2 * weights.get(task, 0) + ANY_TASK, 1) for task in TASKS]
    for day in rng.sample(range(WORKING_DAYS), rng.randrange(20, 60)):
        time = ((day // 5 * 7 + day % 5) * 24 + rng.randrange(7, 12)) * HOUR
        for task in rng.choices([*TASKS], mix, k=rng.randint(1, 4)):
            steps = []
            for step in TASKS[task]:
                for _ in range(_repeats(step, rng)):
                    time += int(min(rng.lognormvariate(5.5, 1.1), HOUR))
                    steps.append((time, step.rstrip("?+")))
            yield task, steps


def _repeats(step: str, rng: Random) -> int:
    if step.endswith("+"):
        return 1 + int(rng.expovariate(0.8))
    return rng.getrandbits(1) if step.endswith("?") else 1


def _bot() -> Iterator[Step]:
    for run in range(WORKING_DAYS * 7 // 5 * 6):
        for second, step in enumerate(["update", "build", "run tests", "run tests"]):
            yield 4 * run * HOUR + second, step
