"""What is known about each module, from columns of the table or from a second file."""

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.words import count, listing
from ..rows.labels import label_people
from ..tables.coded import BLANK, Coded, join, tidy
from ..tables.table import Table, squeezed
from .columns import constant_within
from .vocabulary import OUTCOME, TOKEN

MOST_LABEL_VALUES = 50


def module_numbers(modules: tuple[str, ...], names: "pd.Index[str]") -> Ints:
    """The module that each name means, or -1. "MATH 101" finds "MATH: 101", and "7.0" finds "7"."""
    known = pd.Index(modules, dtype="str")
    names = tidy(names)
    numbers: Ints = known.get_indexer(names)
    if (missed := numbers < 0).any():
        keys = _loose(known)
        sure = np.flatnonzero(~keys.duplicated(keep=False) & (keys != ""))
        numbers[missed] = np.append(sure, -1)[keys[sure].get_indexer(_loose(names[missed]))]
    return numbers


def _loose(names: "pd.Index[str]") -> "pd.Index[str]":
    # Between digits a separator counts: "1 23" is not "12 3".
    spaced = names.str.replace(r"^(\d+)\.0$", r"\1", regex=True)
    spaced = spaced.str.replace(r"[\s:_|/-]+", " ", regex=True)
    return spaced.str.replace(r"(\D) ", r"\1", regex=True)


def from_columns(
    table: Table, headers: list[str], row: Ints, module: Coded, wanted: set[str]
) -> tuple[pd.DataFrame, list[str]]:
    """The columns that are constant within each module, and the `wanted` even if they are not."""
    numbers, modules = module.in_use()
    frame, notes = pd.DataFrame(index=pd.Index(modules, dtype="str")), []
    for header in headers:
        asked = squeezed(header) in wanted
        if not asked and (TOKEN.fit(header) or OUTCOME.fit(header)):
            continue
        whole = table.coded(header)
        column = Coded(whole.codes[row], whole.names)
        filled = column.codes != BLANK
        if filled.any() and constant_within(column, module):
            chosen = np.full(len(modules), BLANK)
            chosen[numbers[filled]] = column.codes[filled]
            frame[header] = column.names[chosen].where(chosen != BLANK)
        elif asked and not TOKEN.fit(header):
            frame[header] = label_people(numbers, modules, {header: column})[0][header]
            notes.append(_varies(header))
    return frame, notes


def _varies(header: str) -> str:
    return f"{header!r} varies within some modules. Each got its most common value."


def from_file(
    table: Table, modules: tuple[str, ...], named_by: tuple[str, ...]
) -> tuple[pd.DataFrame, list[str]]:
    columns = {header: table.coded(header) for header in table.cells.columns}
    keys: dict[tuple[str, ...], Coded] = {(header,): c for header, c in columns.items()}
    spelled = {squeezed(header): header for header in columns}
    if len(named_by) > 1 and all(squeezed(header) in spelled for header in named_by):
        parts = tuple(spelled[squeezed(header)] for header in named_by)
        keys[parts] = join([columns[header] for header in parts])
    numbers = {key: module_numbers(modules, ids.names) for key, ids in keys.items()}
    key = max(keys, key=lambda key: int((numbers[key] >= 0).sum()))
    module = numbers[key][keys[key].codes]
    listed = module >= 0
    if not listed.any():
        raise InputError(
            f"No column of {table.name} names a module. One of them must spell modules as the "
            f"outcomes do, such as {modules[0]!r}."
        )
    if key[0] in modules:
        raise InputError(
            f"The first row of {table.name} is a module. Add a header, such as module,programme."
        )
    rest = {header: c.take(listed) for header, c in columns.items() if header not in key}
    if not rest:
        raise InputError(f"{table.name} only lists modules. Add a column, such as programme.")
    notes = [*table.notes, f"Matched {table.name} to the modules by {listing([*map(repr, key)])}."]
    ids = keys[key].take(listed)
    notes += [_varies(header) for header, c in rest.items() if not constant_within(c, ids)]
    if missed := len(modules) - len(np.unique(module[listed])):
        notes.append(f"{table.name} has no row for {count(missed, 'module')}.")
    if len(absent := np.flatnonzero(~listed)):
        notes.append(
            f"{table.name} has {count(len(absent), 'row')} for modules with no outcomes "
            f"({table.where(absent)})."
        )
    return label_people(module[listed], modules, rest)[0], notes


def find_attributes(
    attributes: pd.DataFrame, wanted: tuple[str, ...], setting: str
) -> tuple[str, ...]:
    spelled = {squeezed(header): header for header in attributes.columns}
    for name in wanted:
        if name not in attributes.columns and squeezed(name) not in spelled:
            choice = listing([*map(repr, attributes.columns)], most=20)
            remedy = f"Choose from {choice}." if choice else "Add a file that describes them."
            raise InputError(f"The modules have no attribute {name!r}. {remedy}", setting=setting)
    return tuple(dict.fromkeys(n if n in attributes else spelled[squeezed(n)] for n in wanted))


def likely_labels(attributes: pd.DataFrame) -> tuple[str, ...]:
    """The attributes that sort the modules into a few classes."""
    most = min(len(attributes) / 2, MOST_LABEL_VALUES)
    return tuple(
        header for header in attributes.columns if 2 <= attributes[header].nunique() <= most
    )
