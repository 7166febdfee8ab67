"""What each command computes and prints."""

import json
from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from ..api import prepare
from ..dataset import Dataset
from ..downloads import csv_bytes, model_files
from ..errors import InputError
from ..overview import overview
from ..result import Result
from ..settings import Settings
from ..words import count, listing
from .arguments import options
from .terminal import Output, aligned


def inspect(arguments: Namespace) -> Output:
    counts = overview(*_load(arguments))
    rows = [
        ("rows read", f"{counts.rows_read:,}"),
        *((f"  {reason}", f"-{number:,}") for reason, number in counts.dropped.items()),
        ("events", f"{counts.events:,}"),
        ("people", f"{counts.actors:,}"),
        ("activities", f"{counts.activities:,}"),
        ("sessions", f"{counts.sessions:,}"),
        ("first", counts.first or "no times"),
        ("last", counts.last or "no times"),
        *((f"{role} column", listing(names) or "none") for role, names in counts.columns.items()),
        ("known labels", listing(counts.labels) or "none"),
    ]
    return Output(aligned(rows), asdict(counts), counts.notes)


def cluster(arguments: Namespace) -> Output:
    dataset, settings = _load(arguments)
    result = dataset.result(settings)
    if arguments.out:
        _write(arguments.out, csv_bytes(result.members), arguments)
    if arguments.distances:
        _write(arguments.distances, csv_bytes(result.distances), arguments)
    scores = {
        label: {"AMI": result.ami(label), **dict(result.purity(label).loc[result.k])}
        for label in result.labels
    }
    lines = [
        _summary(result),
        *(
            f"Against {label}: AMI {score['AMI']:.2f}, purity {score['purity']:.2f} (chance gives "
            f"{score['chance low']:.2f} to {score['chance high']:.2f})."
            for label, score in scores.items()
        ),
        "",
        *_table(result.members.sort_values(["group", "id"])),
    ]
    data = {
        "k": result.k,
        "suggested_k": result.suggested_k,
        "verdict": result.verdict,
        "distance": settings.distance,
        "method": settings.method,
        "silhouette": result.silhouette.mean,
        "labels": scores,
        "items": _records(result.members),
    }
    return Output(lines, data, result.notes)


def models(arguments: Namespace) -> Output:
    dataset, settings = _load(arguments)
    mined = dataset.models(settings)
    records = [
        {"actor": m.actor, "tree": str(m.tree), "coverage": m.coverage, "omitted": m.omitted}
        for m in mined.models
    ]
    if arguments.out:
        files = model_files(mined, arguments.format)
        for record, (name, content) in zip(records, files.items(), strict=True):
            _write(arguments.out / name, content, arguments)
            record["file"] = name
    rows = [(m.actor, f"{m.coverage:.0%}", len(m.omitted), m.tree) for m in mined.models]
    lines = aligned([("person", "events covered", "activities omitted", "tree"), *rows])
    return Output(lines, {"models": records}, mined.notes)


COMMANDS: dict[str, Callable[[Namespace], Output]] = {
    "inspect": inspect,
    "cluster": cluster,
    "models": models,
}


def _load(arguments: Namespace) -> tuple[Dataset, Settings]:
    return prepare(arguments.files, arguments.labels, options(arguments))


def _summary(result: Result) -> str:
    items = result.items
    return (
        f"{count(result.k, 'group')} among {count(len(items.ids), items.noun, items.plural)}, by "
        f"{result.settings.distance} and {result.settings.method}. "
        f"Silhouette {result.silhouette.mean:.2f}. Verdict: {result.verdict}."
    )


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    records: list[dict[str, Any]] = json.loads(table.to_json(orient="records"))
    return records


def _table(table: pd.DataFrame) -> list[str]:
    def cell(value: object) -> object:
        return "" if value is None else f"{value:.2f}" if isinstance(value, float) else value

    return aligned([list(table), *([*map(cell, row.values())] for row in _records(table))])


def _write(path: Path, content: bytes, arguments: Namespace) -> None:
    inputs = filter(None, [*arguments.files, arguments.labels])
    if path.exists() and any(map(path.samefile, inputs)):
        raise InputError(f"{path} is one of the input files. Choose another name to write to.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
