"""`logkin cluster`: the groups."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..clustering.sparse import Whole
from ..dataset import Dataset
from ..distances import find_distance
from ..downloads import csv_bytes, pairs_csv
from ..recipes.toml import write_recipe
from ..result import Result
from ..settings import Settings
from ..words import count
from .files import load, write
from .terminal import Output, records, table_lines


def run(arguments: Namespace) -> Output:
    dataset, settings = load(arguments)
    items = dataset.items(settings)
    if whole := find_distance(items, settings.distance).whole(items, settings):
        return _from_sparse_graph(whole, dataset, settings, arguments)
    return _from_matrix(dataset.result(settings, check=not arguments.quick), arguments)


def _from_matrix(result: Result, arguments: Namespace) -> Output:
    everyone = result.everyone
    _write_files(arguments, everyone, lambda: result.distances, result.report, result.recipe)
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
        *_member_lines(everyone, arguments),
    ]
    data = {
        "k": result.k,
        "suggested_k": result.suggested_k,
        "verdict": result.verdict,
        "sentence": result.sentence,
        "distance": result.settings.distance,
        "method": result.settings.method,
        "silhouette": result.silhouette.mean,
        "labels": scores,
        "items": records(everyone),
    }
    return Output(lines, data, result.notes)


def _from_sparse_graph(
    whole: Whole, dataset: Dataset, settings: Settings, arguments: Namespace
) -> Output:
    """For input too large for a matrix."""
    items, groups, notes = dataset.items(settings), whole.groups, list(whole.notes)
    distance, k = find_distance(items, settings.distance), groups["group"].nunique()
    if settings.k and settings.k != k:
        notes.append(f"The comparable pairs allow no fewer than {count(k, 'group')}.")

    def pairs() -> pd.DataFrame:
        assert distance.pairs
        return distance.pairs(items, settings)

    def report() -> str:
        notes.append("The report shows only the largest part, with groups of its own.")
        return dataset.result(replace(settings, k=None), check=not arguments.quick).report()

    def recipe() -> str:
        guesses = dataset.kind(settings).guesses(dataset, settings)
        return write_recipe(replace(dataset.shown(settings), **guesses))

    _write_files(arguments, groups, pairs, report, recipe)
    among = count(int(groups["group"].count()), items.noun, items.plural)
    sentence = f"{count(k, 'possible group')} among {among}. Not checked against chance."
    data = {
        "k": k,
        "verdict": "unchecked",
        "sentence": sentence,
        "distance": settings.distance,
        "method": "average",
        "items": records(groups),
    }
    return Output([sentence, "", *_member_lines(groups, arguments)], data, notes)


def _write_files(
    arguments: Namespace,
    groups: pd.DataFrame,
    pairs: Callable[[], pd.DataFrame],
    report: Callable[[], str],
    recipe: Callable[[], str],
) -> None:
    makers: tuple[tuple[Path | None, Callable[[], bytes]], ...] = (
        (arguments.out, lambda: csv_bytes(groups)),
        (arguments.distances, lambda: pairs_csv(pairs())),
        (arguments.report, lambda: report().encode()),
        (arguments.save_recipe, lambda: recipe().encode()),
    )
    write({path: make() for path, make in makers if path})


def _member_lines(groups: pd.DataFrame, arguments: Namespace) -> list[str]:
    """Laying out a long table takes time, and JSON does not use it."""
    return [] if arguments.json else table_lines(groups.sort_values("group", kind="stable"))


def _summary(result: Result) -> str:
    items = result.items
    return (
        f"{count(result.k, 'group')} among {count(len(items.ids), items.noun, items.plural)}, by "
        f"{result.settings.distance} and {result.settings.method}. "
        f"Silhouette {result.silhouette.mean:.2f}."
    )
