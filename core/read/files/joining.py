"""Makes one table of the tables of several files."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pandas.api.types import union_categoricals

from ...base.errors import InputError
from ...base.words import count, listing
from ..sources import limits
from ..tables.table import TEXT, Part, Table, as_text, squeezed, text_frame


def join_tables(tables: Sequence[Table]) -> Table:
    """The rows of all, under the headers of the first."""
    first = tables[0]
    if len(tables) == 1:
        return first
    name = f"{first.name} and {count(len(tables) - 1, 'more file')}"
    limits.check_shape(sum(len(table.cells) for table in tables), first.cells.shape[1], name)
    dropped: Counter[str] = Counter()
    parts: list[Part] = []
    start = 0
    for table in tables:
        dropped.update(table.dropped)
        parts.append(Part(table.name, start, table.unit))
        start += len(table.cells)
    joined = replace(
        first,
        name=name,
        cells=_stacked([_aligned(table, first) for table in tables]),
        lines=np.concatenate([table.lines for table in tables]),
        notes=tuple(dict.fromkeys(note for table in tables for note in table.notes)),
        dropped=dict(dropped),
        parts=tuple(parts),
    )
    texts = [table.texts for table in tables if table.texts is not None]
    return replace(joined, texts=join_tables(texts)) if texts else joined


def _stacked(frames: list[pd.DataFrame]) -> pd.DataFrame:
    """A column keeps its type if all files agree on it."""

    def column(parts: list["pd.Series[Any]"]) -> Any:
        kinds = {str(part.dtype) for part in parts}
        if kinds == {"category"}:
            return pd.Series(union_categoricals(parts))
        if len(kinds) == 1:
            return pd.concat(parts)
        return pa.chunked_array([chunk for part in parts for chunk in as_text(part).chunks], TEXT)

    headers = frames[0].columns
    return text_frame(headers, [column([frame[header] for frame in frames]) for header in headers])


def _aligned(table: Table, first: Table) -> pd.DataFrame:
    own, wanted = _headers(table), _headers(first)
    if own.keys() != wanted.keys():
        differences = [
            f"Only {name} has {listing(extra)}."
            for name, these, those in ((first.name, wanted, own), (table.name, own, wanted))
            if (extra := [repr(header) for key, header in these.items() if key not in those])
        ]
        raise InputError(
            f"{first.name} and {table.name} have different columns, so they are not one log. "
            f"{' '.join(differences)} Choose one file, or give them the same columns."
        )
    return table.cells[[own[key] for key in wanted]].set_axis(list(wanted.values()), axis=1)


def _headers(table: Table) -> dict[str, str]:
    """By a key that ignores case and spacing, unless nothing else tells two headers apart."""
    keys = Counter(map(squeezed, table.cells.columns))
    return {squeezed(h) if keys[squeezed(h)] == 1 else h: h for h in table.cells.columns}
