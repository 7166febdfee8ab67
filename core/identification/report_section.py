"""The findings on identification, as a section of the report."""

import pandas as pd

from ..figures.chart import Chart
from ..figures.identification import accuracy_by_person, calibration, study_charts
from ..report import Section
from . import CAUTION, Identification
from .study import Study
from .unknown import Answer, answers_table

MOST_ROWS = 20


def section(
    found: Identification, answers: list[Answer] | None = None, study: Study | None = None
) -> Section:
    evaluation = found.evaluation
    blocks: list[str | Chart | pd.DataFrame] = [
        f"{found.headline}. {found.reason} The owner is in the top 3 for {evaluation.top3:.0%}.",
        *found.sample.notes,
        accuracy_by_person(evaluation),
        evaluation.confusions.head(MOST_ROWS),
        calibration(evaluation),
        found.strangers_sentence,
        f"{found.unusual.sentence} {CAUTION}",
        found.unusual.table.head(MOST_ROWS),
    ]
    if answers:
        table = answers_table(answers)
        blocks += ["The best candidates for the sessions with no owner:", table[table["rank"] <= 3]]
    if study:
        blocks += [*study.notes, *study_charts(study)]
    return Section("Who's this?", blocks)
