"""`logkin identify`: whose session is this?"""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from ..dataset import Dataset
from ..downloads import csv_bytes
from ..errors import InputError
from ..identification import identification
from ..identification.report_section import section
from ..identification.study import run_study
from ..identification.unknown import answers_table
from ..read import sources_at
from .files import load, write
from .terminal import Output, records, table_lines

MOST_ROWS = 10


def run(arguments: Namespace) -> Output:
    if arguments.out and not arguments.unknown:
        raise InputError(
            "--out writes the candidates for sessions with no owner.", setting="unknown"
        )
    dataset, settings = load(arguments)
    found = identification(dataset, settings)
    evaluation, notes = found.evaluation, list(found.notes)
    lines = [
        f"{found.headline}. {found.reason}",
        f"Accuracy {evaluation.accuracy:.2f}, top 3 {evaluation.top3:.2f}, "
        f"chance {evaluation.chance:.2f}.",
        found.strangers_sentence,
    ]
    data: dict[str, Any] = {
        "accuracy": evaluation.accuracy,
        "top3": evaluation.top3,
        "chance": evaluation.chance,
        "strangers_caught": found.strangers_caught,
        "known_turned_away": evaluation.turned_away,
        "people": records(evaluation.by_person),
        "confusions": records(evaluation.confusions),
        "unusual": records(found.unusual.table),
        "expected_false_alarms": found.unusual.expected,
    }
    answers = study = None
    files = {}
    if arguments.unknown:
        answers, more = found.whose(Dataset(sources_at(arguments.unknown)))
        table, notes = answers_table(answers), notes + more
        data["sessions"] = [asdict(answer) for answer in answers]
        lines += ["", *table_lines(table[table["rank"] <= 3])]
        if arguments.out:
            files[arguments.out] = csv_bytes(table)
    else:
        lines += ["", *table_lines(evaluation.by_person.sort_values("id"))]
        lines += [
            "",
            found.unusual.sentence,
            *table_lines(found.unusual.table.head(MOST_ROWS)),
        ]
    if "preset" in arguments:
        study = run_study(dataset, settings)
        notes += study.notes
        tables = {
            "classifiers": study.classifiers,
            "by_events": study.by_events,
            "by_sessions": study.by_sessions,
        }
        data["study"] = {name: records(table) for name, table in tables.items()}
        for name, table in tables.items():
            lines += ["", f"The study's method: {name.replace('_', ' ')}", *table_lines(table)]
    if arguments.report:
        report = dataset.result(settings, check=True).report([section(found, answers, study)])
        files[arguments.report] = report.encode()
    write(files)
    return Output(lines, data, notes)
