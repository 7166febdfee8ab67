"""`logkin cluster`: the groups."""

from argparse import Namespace

from ..downloads import csv_bytes
from ..result import Result
from ..words import count
from .files import load, write
from .terminal import Output, records, table_lines


def run(arguments: Namespace) -> Output:
    dataset, settings = load(arguments)
    result = dataset.result(settings, check=not arguments.quick)
    if arguments.out:
        write(arguments.out, csv_bytes(result.members), arguments)
    if arguments.distances:
        write(arguments.distances, csv_bytes(result.distances), arguments)
    if arguments.report:
        write(arguments.report, result.report().encode(), arguments)
    if arguments.save_recipe:
        write(arguments.save_recipe, result.recipe().encode(), arguments)
    scores = {
        label: {"AMI": result.ami(label), **dict(result.purity(label).loc[result.k])}
        for label in result.labels
    }
    lines = [
        result.sentence,
        _summary(result),
        *(
            f"Against {label}: AMI {score['AMI']:.2f}, purity {score['purity']:.2f} (chance gives "
            f"{score['chance low']:.2f} to {score['chance high']:.2f})."
            for label, score in scores.items()
        ),
        "",
        *table_lines(result.members.sort_values(["group", "id"])),
    ]
    data = {
        "k": result.k,
        "suggested_k": result.suggested_k,
        "verdict": result.verdict,
        "sentence": result.sentence,
        "distance": settings.distance,
        "method": settings.method,
        "silhouette": result.silhouette.mean,
        "labels": scores,
        "items": records(result.members),
    }
    return Output(lines, data, result.notes)


def _summary(result: Result) -> str:
    items = result.items
    return (
        f"{count(result.k, 'group')} among {count(len(items.ids), items.noun, items.plural)}, by "
        f"{result.settings.distance} and {result.settings.method}. "
        f"Silhouette {result.silhouette.mean:.2f}."
    )
