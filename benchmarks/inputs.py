"""Inputs of any size, for timing. They say nothing about quality."""

import numpy as np
import pandas as pd

from tests.logs import mixing, walk
from tests.shared import DATA

STUDY_MODULES, COHORT_MODULES, COHORT_STUDENTS = 54_652, 35, 52


def team(people, sessions, length, activities, seed=0):
    """Three teams. Each person has `sessions` sessions of `length` events."""
    rng, teams = np.random.default_rng(seed), np.arange(people) % 3
    centres = rng.dirichlet(np.full(activities, 0.3), 3)
    log = walk(
        mixing([rng.dirichlet(150 * centres[t] + 0.05) for t in teams]),
        rng,
        sessions,
        length,
        teams,
    )
    return log.sort_values("time", kind="stable")


def university(folder, modules=STUDY_MODULES):
    """Cohorts that each take most of their own courses, and electives from the next cohort's."""
    rng = np.random.default_rng(0)
    course = np.repeat(np.arange(modules), COHORT_STUDENTS)
    cohort = course // COHORT_MODULES
    cohort += (course % COHORT_MODULES == 0) & (cohort % 4 > 0) & (rng.random(len(course)) < 0.3)
    student = cohort * COHORT_STUDENTS + np.tile(np.arange(COHORT_STUDENTS), modules)
    subject = rng.integers(6, size=modules)
    talent = rng.normal(size=(student.max() + 1, 6)) + rng.normal(size=(student.max() + 1, 1))
    grade = rng.normal(6.5, 0.8, modules)[course] + talent[student, subject[course]]
    grade = np.clip(rng.normal(grade, 1.2).round(), 0, 10).astype(int)
    ids = np.char.add("C", np.char.zfill(np.arange(modules).astype(str), 5))
    table = pd.DataFrame({"course": ids[course], "student": student + 100_000, "grade": grade})
    table.sample(2_500_000 * modules // STUDY_MODULES, random_state=0).to_csv(
        folder / "grades.csv", index=False
    )
    first = np.flatnonzero(
        (subject[:-1] == subject[1:]) & (np.arange(1, modules) % COHORT_MODULES > 0)
    )
    pd.DataFrame({"a": ids[first], "b": ids[first + 1]}).to_csv(folder / "known.csv", index=False)
    return folder / "grades.csv", folder / "known.csv"


def tasks(number):
    """Halves of real titles are spliced, so that nearly every text is distinct."""
    rng = np.random.default_rng(0)
    titles = pd.read_csv(DATA / "texts" / "issue-titles.csv.gz")["title"].dropna().str.split()
    pairs = rng.choice(titles.to_numpy(), size=(number, 2))
    return pd.DataFrame(
        {
            "message": [" ".join(a[:4] + b[4:]) for a, b in pairs],
            "author": [f"p{person}" for person in rng.integers(40, size=number)],
            "date": np.datetime64("2022-01-01") + rng.integers(1000, size=number),
            "hours": rng.integers(1, 9, size=number),
        }
    )
