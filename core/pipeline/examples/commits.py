"""Simulated commit messages of a web shop, whose focus moves from area to area over a year."""

import numpy as np
import pandas as pd

from ...read.sources.source import Source

NAME = "Simulated commit messages"
MESSAGES = 850
AUTHORS = 12
# Area: the month of its peak, the usual lines per commit, and its things and their details.
AREAS = {
    "sign-in": (
        1,
        60,
        "login|password|login token|password reset",
        "expiry|form|lockout|email|redirect",
    ),
    "search": (
        4,
        90,
        "search|search index|query|search query",
        "ranking|filters|paging|synonyms|cache",
    ),
    "payments": (
        8,
        140,
        "payment|invoice|refund|card payment",
        "currency|rounding|webhook|totals|receipt",
    ),
    "deployment": (
        10,
        25,
        "Docker|Docker image|deploy|deploy script",
        "pipeline|staging|secrets|health check|rollback",
    ),
    "tests": (
        6,
        70,
        "tests|unit tests|flaky tests|test",
        "fixtures|coverage|mocks|timeouts|runner",
    ),
    "docs": (
        11,
        15,
        "README|docs|README and docs|guide in docs",
        "examples|typos|links|install steps|screenshots",
    ),
}
VERBS = "Add|Fix|Update|Simplify|Check|Improve|Extend|Rework|Correct|Review|Change|Tune"
ASIDES = ("wip", "Oops", "Address review comments", "Tidy up", "Merge branch 'main'")


def commits_source() -> Source:
    return Source(NAME, simulate_commits().to_csv(index=False).encode())


def simulate_commits(seed: int = 0) -> pd.DataFrame:
    """The columns `author`, `date`, `message`, `lines`, and `component`, the true area."""
    rng = np.random.default_rng(seed)
    leanings = rng.dirichlet(np.full(AUTHORS, 0.4), len(AREAS))
    rows = []
    for number in rng.choice(len(AREAS), MESSAGES, p=[0.14, 0.2, 0.26, 0.14, 0.16, 0.1]):
        area, (peak, lines, *parts) = list(AREAS.items())[number]
        verb, thing, detail = (rng.choice(part.split("|")) for part in (VERBS, *parts))
        message = f"{verb} {thing} {detail}" + f" (#{rng.integers(999)})" * (rng.random() < 0.3)
        if rng.random() < 0.05:
            area, message = "", rng.choice(ASIDES)
        day = np.datetime64("2025-01-01") + int(rng.normal(30 * peak, 70)) % 365
        author = f"dev-{rng.choice(AUTHORS, p=leanings[number]) + 1:02}"
        rows.append((author, day, message, round(lines * rng.lognormal(0, 0.7)), area))
    columns = ["author", "date", "message", "lines", "component"]
    return pd.DataFrame(rows, columns=columns).sort_values("date", kind="stable", ignore_index=True)
