"""The findings on identification, as a section of the report."""

from ..figures.identification import accuracy_by_person, calibration, study_charts
from ..report import Block, Section, Titled
from . import CAUTION, Identification
from .study import Study
from .unknown import Answer, answers_table

MOST_ROWS = 20


def section(
    found: Identification, answers: list[Answer] | None = None, study: Study | None = None
) -> Section:
    evaluation = found.evaluation
    blocks: list[Block] = []
    if answers:
        table = answers_table(answers)
        blocks += [Titled("Sessions with no owner", table[table["rank"] <= 3]), CAUTION]
    blocks += [
        f"The owner is in the top 3 for {evaluation.top3:.0%}. {found.strangers_sentence}",
        *found.sample.notes,
        accuracy_by_person(evaluation),
        Titled("Who is mistaken for whom", evaluation.confusions.head(MOST_ROWS)),
        calibration(evaluation),
        found.unusual.sentence,
    ]
    if found.unusual.beyond_chance:
        blocks.append(Titled("Unusual sessions", found.unusual.table.head(MOST_ROWS)))
    if study:
        blocks += [*study.notes, *study_charts(study)]
    return Section(found.headline, blocks, found.reason)
