"""What each command does. All give a finding, which is printed as text or as JSON."""

from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ..base.errors import InputError
from ..base.words import listing
from ..findings.changes.changes import Changes
from ..findings.compare import finding as comparing
from ..findings.compare.comparison import compare_all
from ..findings.identify import finding as identifying
from ..findings.identify.identification import identification
from ..findings.identify.study import run_study
from ..findings.identify.unknown import answers_table
from ..findings.questions import QUESTIONS
from ..findings.work import finding as working
from ..findings.work.network import graphml
from ..findings.work.work import Work
from ..kinds.people.aliases import suggested_merges
from ..model.finding import Finding
from ..model.settings import Settings
from ..pipeline.dataset import Dataset
from ..pipeline.result import Result
from ..present.downloads import csv_bytes, pairs_csv
from ..present.report import write_report
from ..present.terminal import aligned, as_json, as_lines
from ..read.files.paths import sources_at
from .files import load, write
from .models import models


def run(arguments: Namespace) -> tuple[Sequence[str], str]:
    """The notes, and the text for standard output."""
    own = {
        "inspect": _inspect,
        "models": models,
        "compare": _compare,
        "identify": _identify,
        "work": _work,
    }
    finding = own.get(arguments.command, _answer)(arguments)
    return finding.notes, as_json(finding) if arguments.json else "\n".join(as_lines(finding))


def _answer(arguments: Namespace) -> Finding:
    """For each question that is answered from the groups."""
    (answer,) = (q.answer for q in QUESTIONS if q.command == arguments.command and q.answer)
    dataset, settings = load(arguments)
    result = dataset.result(settings)
    # The verdict on a part says nothing of the whole, so only the report needs it.
    if not arguments.quick and (result.whole is None or arguments.report):
        result = dataset.result(settings, check=True)
    if "at" in arguments:
        Changes(Work.of(result)).require_known()
    finding = _with_aliases(answer(result), dataset, settings)
    write(_outputs(arguments, result))
    return finding


def _outputs(arguments: Namespace, result: Result) -> dict[Path, bytes]:
    makers: tuple[tuple[Path | None, Callable[[], bytes]], ...] = (
        (
            arguments.out,
            lambda: csv_bytes(result.everyone if result.whole is None else result.whole),
        ),
        (arguments.distances, lambda: pairs_csv(result.distances)),
        (arguments.report, lambda: write_report(result).encode()),
        (arguments.save_recipe, lambda: result.recipe().encode()),
    )
    return {path: make() for path, make in makers if path}


def _work(arguments: Namespace) -> Finding:
    """It also answers for one or two people, who cannot be grouped."""
    dataset, settings = load(arguments)
    writes = arguments.out or arguments.distances or arguments.report or arguments.save_recipe
    # Who knows what needs no groups, which would take most of the time.
    grouped = bool(writes) or not dataset.table(settings).is_history
    work, files = Work.within(dataset, settings, check=not arguments.quick, grouped=grouped), {}
    work.require_known()
    if writes:
        files = _outputs(arguments, work.groups or dataset.result(settings))
    if path := arguments.network:
        if work.passes is None:
            raise InputError("Hand-overs take a column of cases.", setting="case")
        as_graph = path.suffix.lower() == ".graphml"
        files[path] = (
            graphml(work.handovers, work.group_of) if as_graph else csv_bytes(work.handovers)
        )
    write(files)
    return _with_aliases(working.finding(work), dataset, settings)


def _inspect(arguments: Namespace) -> Finding:
    dataset, settings = load(arguments)
    counts = dataset.overview(settings)
    rows = [
        ("rows read", f"{counts.rows_read:,}"),
        *((f"  {reason}", f"-{number:,}") for reason, number in counts.dropped.items()),
        *((name.lower(), figure) for name, figure in counts.figures.items()),
        *((f"{role} column", listing(names) or "none") for role, names in counts.columns.items()),
        ("known labels", listing(counts.labels) or "none"),
    ]
    data = {"kind": settings.kind, **vars(counts)}
    finding = Finding("", "", {}, counts.notes, lambda: data, lambda: aligned(rows))
    return _with_aliases(finding, dataset, settings)


def _with_aliases(finding: Finding, dataset: Dataset, settings: Settings) -> Finding:
    if settings.kind != "people" or not dataset.table(settings).is_history:
        return finding
    if not (names := [*map(" = ".join, suggested_merges(dataset, settings))]):
        return finding
    note = f"Perhaps one person each, which --merge-people would join: {listing(names, 12)}."
    return replace(finding, notes=[*finding.notes, note])


def _compare(arguments: Namespace) -> Finding:
    return comparing.finding(compare_all(*load(arguments), arguments.against, slow=arguments.slow))


def _identify(arguments: Namespace) -> Finding:
    if arguments.out and not arguments.unknown:
        message = "--out writes the candidates for sessions with no owner."
        raise InputError(message, setting="unknown")
    dataset, settings = load(arguments)
    found, files = identification(dataset, settings), {}
    answers = found.whose(Dataset(sources_at(arguments.unknown))) if arguments.unknown else None
    study = run_study(dataset, settings) if "preset" in arguments else None
    finding = identifying.finding(found, answers, study)
    if answers and arguments.out:
        files[arguments.out] = csv_bytes(answers_table(answers[0]))
    if arguments.report:
        report = write_report(dataset.result(settings, check=True), [finding])
        files[arguments.report] = report.encode()
    write(files)
    return finding
