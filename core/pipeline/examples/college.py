"""A simulated college: 20 subjects, each taught in three parts, and one odd course."""

import numpy as np
import pandas as pd

from ...read.sources.source import Source

NAME = "Simulated college"
STUDENTS = 600
PARTS = 3
ODD_COURSE = "Statistics 2"
"""Its grades were entered against the wrong students."""

FIELDS = {
    "Mathematics": ["Algebra", "Calculus", "Geometry", "Statistics"],
    "Computing": ["Algorithms", "Databases", "Networks", "Programming"],
    "Languages": ["English", "French", "German", "Spanish"],
    "Science": ["Biology", "Chemistry", "Geology", "Physics"],
    "Humanities": ["History", "Law", "Literature", "Philosophy"],
}

# The usual grade, and how it is mostly given.
HABITS = {
    "Mathematics": (5.5, "exam"),
    "Computing": (6.4, "project"),
    "Languages": (7.2, "oral"),
    "Science": (6.2, "lab work"),
    "Humanities": (6.8, "essay"),
}


def college_source(seed: int = 0) -> Source:
    """A grade from 0 to 10 adds up a student's gifts: in general, for the field and the subject."""
    rng = np.random.default_rng(seed)
    students = np.array([f"S{number:04}" for number in range(1, STUDENTS + 1)])
    general = rng.normal(0, 0.8, STUDENTS)
    courses = []
    for field, subjects in FIELDS.items():
        usual, means = HABITS[field]
        for_field = rng.normal(0, 0.9, STUDENTS)
        for subject in subjects:
            gift = general + for_field + rng.normal(0, 0.5, STUDENTS)
            for part in range(1, PARTS + 1):
                course = f"{subject} {part}"
                present = rng.random(STUDENTS) < 0.4
                merit = rng.normal(usual, 0.4) + gift + rng.normal(0, 0.8, STUDENTS)
                grades = merit[present].round().clip(0, 10).astype(int)
                rows = {
                    "course": course,
                    "student": students[present],
                    "grade": rng.permutation(grades) if course == ODD_COURSE else grades,
                    "subject": subject,
                    "field": field,
                    "assessment": "exam" if (subject, part) == (subjects[0], PARTS) else means,
                }
                courses.append(pd.DataFrame(rows))
    return Source(NAME, pd.concat(courses).to_csv(index=False).encode())
