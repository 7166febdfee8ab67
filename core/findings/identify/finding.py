"""Whose session it is."""

from dataclasses import asdict
from functools import partial
from typing import Any

from ...base.words import count
from ...model.finding import Block, Finding, Heading, Listing, Section
from . import charts
from .identification import CAUTION, Identification
from .study import Study
from .unknown import Answer, answers_table

MOST_ROWS = 20
Answers = tuple[list[Answer], list[str]]
"""For a file of sessions with no owner, and the notes on it."""


def finding(
    found: Identification, answers: Answers | None = None, study: Study | None = None
) -> Finding:
    sections: dict[str, Section] = {
        "How identifiable": lambda: [found.strangers_sentence, *accuracy(found)],
        "Unusual sessions": partial(_unusual, found),
    }
    if answers:
        sections = {"Sessions with no owner": partial(unowned, answers[0])} | sections
    if study:
        sections["The study's method"] = partial(study_blocks, study)
    notes = [*found.notes, *(answers[1] if answers else ()), *(study.notes if study else ())]
    return Finding(
        found.headline, found.reason, sections, notes, partial(_data, found, answers, study)
    )


def accuracy(found: Identification) -> list[Block]:
    evaluation = found.evaluation
    return [
        f"The first guess is right for {evaluation.accuracy:.0%}, as a mean over people, and the "
        f"owner is in the top 3 for {evaluation.top3:.0%}.",
        (charts.accuracy_by_person(evaluation), charts.calibration(evaluation)),
        Listing(evaluation.confusions, "Who is mistaken for whom", "confusions.csv", MOST_ROWS),
    ]


def unowned(answers: list[Answer]) -> list[Block]:
    named, table = sum(answer.actor is not None for answer in answers), answers_table(answers)
    best = table[table["rank"] == 1].drop(columns=["rank", "candidate", "nobody known"])
    unnamed = [answer.actor is None for answer in answers]
    best.loc[unnamed, ["probability", "habits that point to them"]] = None
    title = f"Someone known is named for {named:,} of {count(len(answers), 'session')}"
    return [Heading(title, CAUTION), Listing(best)]


def study_blocks(study: Study) -> list[Block]:
    first, *curves = charts.study_charts(study)
    return [first, tuple(curves), *study.notes]


def _unusual(found: Identification) -> list[Block]:
    unusual = found.unusual
    return [
        unusual.sentence,
        Listing(unusual.table, "", "unusual-sessions.csv", MOST_ROWS * unusual.beyond_chance),
    ]


def _data(found: Identification, answers: Answers | None, study: Study | None) -> dict[str, Any]:
    evaluation = found.evaluation
    data: dict[str, Any] = {
        "accuracy": evaluation.accuracy,
        "top3": evaluation.top3,
        "chance": evaluation.chance,
        "strangers_caught": found.strangers_caught,
        "known_turned_away": evaluation.turned_away,
        "people": evaluation.by_person,
        "confusions": evaluation.confusions,
        "unusual": found.unusual.table,
        "expected_false_alarms": found.unusual.expected,
    }
    if answers:
        data["sessions"] = [asdict(answer) for answer in answers[0]]
    if study:
        data["study"] = {name: table for name, table in vars(study).items() if name != "notes"}
    return data
