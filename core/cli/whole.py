"""`logkin cluster` on input too large for a matrix, whose groups come from the sparse graph."""

from argparse import Namespace
from dataclasses import replace

from ..clustering.sparse import Whole
from ..dataset import Dataset
from ..distances import find_distance
from ..downloads import csv_bytes
from ..recipe import write_recipe
from ..settings import Settings
from ..words import count
from .files import write
from .pairs import pairs_csv
from .terminal import Output, records, table_lines


def run_whole(whole: Whole, dataset: Dataset, settings: Settings, arguments: Namespace) -> Output:
    items, groups, notes = dataset.items(settings), whole.groups, list(whole.notes)
    distance, k = find_distance(items, settings.distance), groups["group"].nunique()
    if settings.k and settings.k != k:
        notes.append(f"The comparable pairs allow no fewer than {count(k, 'group')}.")
    if arguments.out:
        write(arguments.out, csv_bytes(groups), arguments)
    if arguments.distances and distance.pairs:
        write(arguments.distances, pairs_csv(distance.pairs(items, settings)), arguments)
    if arguments.report:
        part = dataset.result(replace(settings, k=None), check=not arguments.quick)
        write(arguments.report, part.report().encode(), arguments)
        notes.append("The report shows only the largest part, with groups of its own.")
    if arguments.save_recipe:
        pinned = replace(settings, **dataset.kind(settings).guesses(dataset, settings))
        write(arguments.save_recipe, write_recipe(pinned).encode(), arguments)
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
    table = [] if arguments.json else table_lines(groups.sort_values("group", kind="stable"))
    return Output([sentence, "", *table], data, notes)
