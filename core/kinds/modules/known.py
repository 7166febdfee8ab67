"""The pairs of modules that are known to be similar: from a file, a rule or picking."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Ints, ranges
from ...base.errors import InputError
from ...base.words import count, listing
from ...model.outcomes import Outcomes
from ...model.settings import NameSets, Settings
from ...read.outcomes.attributes import find_attributes, module_numbers
from ...read.tables.table import Table

MOST_PAIRS = 2_000_000

Found = tuple[Ints, list[str]]


@dataclass(frozen=True, eq=False)
class KnownPairs:
    pairs: Ints
    """A row per pair, with two module numbers. The smaller comes first, and no pair repeats."""
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, outcomes: Outcomes, settings: Settings, table: Table | None = None) -> "KnownPairs":
        found: list[Found] = [(np.empty((0, 2), dtype=np.int64), [])]
        if table is not None:
            found.append(_from_file(table, outcomes.modules))
        if settings.similar_by:
            found.append(_from_rule(outcomes, settings.similar_by))
        if settings.similar_pairs:
            found.append(_picked(outcomes.modules, settings.similar_pairs))
        a, b = np.sort(np.concatenate([pairs for pairs, _ in found]), axis=1).T
        size = len(outcomes.modules)
        pairs = np.column_stack(np.divmod(np.unique((a * size + b)[a != b]), size))
        return cls(pairs, tuple(note for _, notes in found for note in notes))


def _from_file(table: Table, modules: tuple[str, ...]) -> Found:
    # The header is read as a row, since a file may have none.
    names = [pd.Index([header, *cells], dtype="str") for header, cells in table.cells.items()]
    numbers = [module_numbers(modules, column) for column in names]
    matches = np.array([(column >= 0).sum() for column in numbers])
    if np.count_nonzero(matches) < 2:
        raise InputError(
            f"{table.name} needs two columns of modules, with a similar pair in each row. "
            f"Spell them as the outcomes do, such as {modules[0]!r}."
        )
    # Counting distinct modules keeps a column of weights from passing for numeric ids.
    distinct = np.array([len(np.unique(column[column >= 0])) for column in numbers])
    chosen = np.lexsort((-distinct, -matches))[:2]
    pairs = np.column_stack([numbers[column] for column in chosen])
    written = np.column_stack([names[column] for column in chosen])
    if (pairs[0] < 0).all():
        pairs, written = pairs[1:], written[1:]
    usable = (pairs >= 0).all(axis=1)
    notes = [*table.notes, f"{table.name} gives {count(int(usable.sum()), 'known pair')}."]
    notes += _unknown(int((~usable).sum()), f"of {table.name}", written[pairs < 0].tolist())
    if alone := int((pairs[usable, 0] == pairs[usable, 1]).sum()):
        notes.append(f"Left out {count(alone, 'pair')} of a module with itself.")
    return pairs[usable], notes


def _unknown(pairs: int, source: str, names: list[str]) -> list[str]:
    if not pairs:
        return []
    quoted = listing([*map(repr, dict.fromkeys(names))])
    return [f"Left out {count(pairs, 'pair')} {source}, for naming unknown modules: {quoted}."]


def _from_rule(outcomes: Outcomes, wanted: tuple[str, ...]) -> Found:
    attributes = outcomes.attributes
    headers = list(find_attributes(attributes, wanted, "similar_by"))
    rule = f"the same {listing([*map(repr, headers)])}"
    classes = attributes.groupby(headers).ngroup().fillna(-1).to_numpy(dtype=np.int64)
    members = np.flatnonzero(classes >= 0)
    members = members[np.argsort(classes[members], kind="stable")]
    sizes = np.bincount(classes[members])
    if (total := int((sizes * (sizes - 1) // 2).sum())) > MOST_PAIRS:
        raise InputError(
            f"Up to {sizes.max():,} modules have {rule}, which makes {total:,} pairs. The limit "
            f"is {MOST_PAIRS:,}. Narrow the rule with another attribute, such as the year.",
            setting="similar_by",
        )
    later = np.repeat(np.cumsum(sizes), sizes) - np.arange(len(members)) - 1
    first = np.repeat(np.arange(len(members)), later)
    second = ranges(np.arange(len(members)) + 1, later)
    note = f"Modules with {rule} count as similar, which gives {count(total, 'known pair')}."
    if labels := [repr(header) for header in headers if header in outcomes.labels]:
        note += f" Groups by the learned distance are then no fair test of {listing(labels)}."
    return np.column_stack([members[first], members[second]]), [note]


def _picked(modules: tuple[str, ...], sets: NameSets) -> Found:
    names = pd.Index([name for names in sets for name in names], dtype="str")
    numbers = module_numbers(modules, names)
    each = np.split(numbers, np.cumsum([len(names) for names in sets])[:-1])
    pairs = np.concatenate([one[np.column_stack(np.triu_indices(len(one), 1))] for one in each])
    usable = (pairs >= 0).all(axis=1)
    notes = _unknown(int((~usable).sum()), "of those picked", names[numbers < 0].tolist())
    return pairs[usable], notes
