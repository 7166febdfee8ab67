"""Known labels of people, from columns of the log or from a second file."""

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.words import count, count_people, listing
from ...model.settings import NameSets
from ..tables.coded import BLANK, Coded, lookalike_notes
from ..tables.table import Table
from .tidying import merged


def label_people(
    person: Ints, actors: tuple[str, ...], columns: dict[str, Coded]
) -> tuple[pd.DataFrame, list[str]]:
    """Each person's most common value in each column, the first in order on a tie; and notes."""
    labels = pd.DataFrame(index=pd.Index(actors, dtype="str"))
    notes = []
    for header, column in columns.items():
        width = len(column.names)
        pairs = pd.Series(person.astype(np.int64) * width + column.codes)[column.codes != BLANK]
        counts = pairs.value_counts().sort_index().sort_values(ascending=False, kind="stable")
        people, values = np.divmod(counts.index.to_numpy(), width)
        known, commonest, distinct = np.unique(people, return_index=True, return_counts=True)
        chosen = np.full(len(actors), BLANK)
        chosen[known] = values[commonest]
        labels[header] = column.names[chosen].where(chosen != BLANK)
        notes += lookalike_notes(labels[header].dropna().unique().tolist(), f"values of {header!r}")
        if varying := int((distinct > 1).sum()):
            notes.append(
                f"{header!r} varies within {count_people(varying)}. "
                "Each got their most common value."
            )
    return labels, notes


def labels_from_file(
    table: Table, actors: tuple[str, ...], everyone: "pd.Index[str]", merges: NameSets
) -> tuple[pd.DataFrame, list[str]]:
    """Labels for `actors`, and notes. `everyone` also has the people who were filtered out."""
    columns = {header: table.coded(header) for header in table.cells.columns}
    as_ids = {header: merged(column, merges, "people")[0] for header, column in columns.items()}
    matches = {header: int(c.names[1:].isin(everyone).sum()) for header, c in as_ids.items()}
    # A column of levels 1, 2, 3 can match numeric ids too, but it has fewer values.
    id_header = max(columns, key=lambda header: (matches[header], len(columns[header].names)))
    if not matches[id_header]:
        raise InputError(
            f"No column of {table.name} names anyone in the log. It has "
            f"{listing([repr(header) for header in columns])}. One of them must spell people "
            "as the log does."
        )
    if id_header in everyone:
        raise InputError(
            f"The first row of {table.name} is a person. Add a header, such as person,role."
        )
    ids, _ = as_ids[id_header], columns.pop(id_header)
    if not columns:
        raise InputError(f"{table.name} lists people but no labels. Add a column, such as role.")

    person = pd.Index(actors, dtype="str").get_indexer(ids.names)[ids.codes]
    listed = person >= 0
    labels, notes = label_people(
        person[listed], actors, {header: c.take(listed) for header, c in columns.items()}
    )
    notes = [*table.notes, f"Matched {table.name} to the log by its column {id_header!r}.", *notes]
    if missed := len(actors) - len(np.unique(person[listed])):
        notes.append(f"{table.name} has no row for {count_people(missed)} in the log.")
    absent = np.flatnonzero(~ids.names.isin(everyone)[ids.codes] & (ids.codes != BLANK))
    if len(absent):
        strangers = count(len(np.unique(ids.codes[absent])), "id")
        notes.append(f"{table.name} names {strangers} not in the log ({table.where(absent)}).")
    return labels, notes
