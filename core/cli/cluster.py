"""`logkin cluster`: the groups."""

from argparse import Namespace

from ..distances import find_distance
from ..downloads import csv_bytes
from ..result import Result
from ..words import count
from .files import load, write
from .pairs import pairs_csv
from .terminal import Output, records, table_lines
from .whole import run_whole


def run(arguments: Namespace) -> Output:
    dataset, settings = load(arguments)
    items = dataset.items(settings)
    if whole := find_distance(items, settings.distance).whole(items, settings):
        return run_whole(whole, dataset, settings, arguments)
    result = dataset.result(settings, check=not arguments.quick)
    everyone = result.everyone
    if arguments.out:
        write(arguments.out, csv_bytes(everyone), arguments)
    if arguments.distances:
        write(arguments.distances, pairs_csv(result.distances), arguments)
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
        *table_lines(everyone.sort_values("group", kind="stable")),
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
        "items": records(everyone),
    }
    return Output(lines, data, result.notes)


def _summary(result: Result) -> str:
    items = result.items
    return (
        f"{count(result.k, 'group')} among {count(len(items.ids), items.noun, items.plural)}, by "
        f"{result.settings.distance} and {result.settings.method}. "
        f"Silhouette {result.silhouette.mean:.2f}."
    )
