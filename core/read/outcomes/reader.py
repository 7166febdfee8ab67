"""Tables to outcomes: courses, students and grades, or tests, builds and results."""

import numpy as np

from ...base.arrays import Bools, Floats, Ints
from ...base.errors import InputError
from ...base.progress import report
from ...base.words import count, listing
from ...model.outcomes import Outcomes
from ...model.settings import Settings
from ..tables.coded import BLANK, Coded, lookalike_notes
from ..tables.table import Table, squeezed
from .attributes import find_attributes, from_columns, from_file, likely_labels
from .columns import guess_outcome_columns
from .entries import Entries, entries_of
from .scales import Scale, find_scale
from .vocabulary import TOTALS


def read_outcomes(table: Table, settings: Settings, attributes: Table | None = None) -> Outcomes:
    """`attributes` is a second table, with a row per module."""
    report("Reading outcomes", 0)
    columns = guess_outcome_columns(table, settings)
    entries = entries_of(table, columns)
    scale = _scale(table, entries)
    kept, dropped, left_out = _sift(table, entries, scale)
    notes = [*table.notes, *entries.notes, *left_out]
    if scale.words:
        notes.append(f"Outcomes count in equal steps, from low to high: {', '.join(scale.words)}.")

    report("Reading outcomes", 0.5)
    named = entries.module.take(kept)
    module, modules = named.in_use()
    token, tokens = entries.token.take(kept).in_use()
    notes += lookalike_notes(modules, "module names") + lookalike_notes(tokens, "participant names")
    keys, value, repeated = _averaged(
        module.astype(np.int64) * len(tokens) + token, scale.values[entries.outcome.codes[kept]]
    )
    if repeated:
        dropped["averaged with a repeat"] = len(module) - len(keys)
        notes.append(
            f"In {count(repeated, 'case')}, a participant has several outcomes in one module. "
            "Their mean counts."
        )

    wanted = {squeezed(name) for name in (*(settings.label or ()), *settings.similar_by)}
    known, remarks = from_columns(table, entries.others, entries.row[kept], named, wanted)
    if attributes is not None:
        more, matched = from_file(attributes, modules, columns.module)
        known = more.join(known.drop(columns=more.columns, errors="ignore"))
        remarks += matched
    return Outcomes(
        modules=modules,
        tokens=len(tokens),
        module=(keys // len(tokens)).astype(np.int32),
        token=(keys % len(tokens)).astype(np.int32),
        value=value,
        attributes=known,
        labels=likely_labels(known)
        if settings.label is None
        else find_attributes(known, settings.label, "label"),
        scale=scale.words,
        rows_read=len(table.cells) + sum(table.dropped.values()),
        dropped=dropped,
        notes=(*notes, *remarks),
    )


def _scale(table: Table, entries: Entries) -> Scale:
    scale = find_scale(entries.outcome)
    if not scale.readable(entries.outcome):
        codes = entries.outcome.codes
        odd = np.unique(entries.row[np.isnan(scale.values)[codes] & (codes != BLANK)])
        where = f" ({table.where(odd)})" if len(odd) else ""
        raise InputError(
            f"The outcomes in {table.name} are not on one scale{where}. They must be numbers, or "
            "letter grades, or words such as pass and fail. Convert them, or choose others.",
            setting="outcome",
        )
    if scale.doubt:
        raise InputError(
            f"The outcomes in {table.name} can be read in two ways: {scale.doubt}. "
            "Write them all as plain numbers, with a point for decimals."
        )
    return scale


def _sift(table: Table, entries: Entries, scale: Scale) -> tuple[Bools, dict[str, int], list[str]]:
    """The entries to keep, and the account of the others."""
    codes = entries.outcome.codes
    undefined = np.isnan(scale.values)[codes]
    marked = undefined & scale.recognised[codes]
    kept, dropped, notes = np.ones(len(codes), dtype=bool), dict(table.dropped), []
    for reason, faulty in (
        ("totals", _totals(entries.module) | _totals(entries.token)),
        ("no module", entries.module.codes == BLANK),
        ("no participant", entries.token.codes == BLANK),
        ("no outcome", codes == BLANK),
        ("a mark that is not on the scale", marked),
        ("an unreadable outcome", undefined),
    ):
        if not len(lost := np.flatnonzero(faulty & kept)):
            continue
        kept[lost], dropped[reason] = False, len(lost)
        detail = table.where(np.unique(entries.row[lost]))
        if faulty is marked:
            marks = zip(*np.unique(codes[lost], return_counts=True), strict=True)
            detail = listing([f"{n:,} of {entries.outcome.names[mark]!r}" for mark, n in marks])
        notes.append(f"Left out {count(len(lost), entries.unit)} with {reason} ({detail}).")
    if not kept.any():
        raise InputError(" ".join([f"No outcomes are left in {table.name}.", *notes]))
    return kept, dropped, notes


def _totals(column: Coded) -> Bools:
    return column.names.str.lower().str.rstrip(":").isin(TOTALS)[column.codes]


def _averaged(keys: Ints, values: Floats) -> tuple[Ints, Floats, int]:
    """The distinct keys in order, the mean value of each, and how many had several."""
    order = np.argsort(keys)
    keys, values = keys[order], values[order]
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    if len(starts) == len(keys):
        return keys, values, 0
    sizes = np.diff(starts, append=len(keys))
    # Sums are rounded alike in any order of the rows only if the values are added in order.
    many = np.repeat(sizes > 2, sizes)
    values[many] = values[many][np.lexsort((values[many], keys[many]))]
    return keys[starts], np.add.reduceat(values, starts) / sizes, int((sizes > 1).sum())
