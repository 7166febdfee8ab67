"""What archives and tables share: the three columns, and which events are left out."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from ....base.arrays import Bools, Ints
from ....base.words import count
from ...columns.vocabulary import GRANULARITIES
from ...tables.table import TEXT
from .event_types import VERSION_CONTROL, Names

OUTSIDE = "not among the study's types"
REPLAYED = "on a day of version control only"
UNREADABLE = "unreadable event"
_NOTES = {
    OUTSIDE: "Left out {} of kinds that the identification study does not count, such as profiles.",
    REPLAYED: "Left out {} on days with only version-control events, which replay older history.",
    UNREADABLE: "Left out {} that could not be read as KaVE's JSON.",
}


def sift(kinds: Sequence[Names | None], codes: Ints, days: Ints) -> tuple[Bools, dict[str, int]]:
    """The events to keep, and counts of the rest.

    Per event, `codes` points into `kinds`, and `days` has a number for its person and day.
    """
    counted = np.array([names is not None for names in kinds], dtype=bool)[codes]
    in_ide = np.array([bool(names and names[0] != VERSION_CONTROL) for names in kinds], dtype=bool)
    kept = counted & np.isin(days, np.unique(days[in_ide[codes]]))
    return kept, {OUTSIDE: int((~counted).sum()), REPLAYED: int((counted & ~kept).sum())}


def name_columns(kinds: Sequence[Names | None], codes: Ints) -> dict[str, pa.Array]:
    return {
        header: pa.array([names[level] if names else "" for names in kinds], TEXT).take(codes)
        for level, header in enumerate(GRANULARITIES)
    }


def dropped_notes(dropped: Mapping[str, int]) -> list[str]:
    return [_NOTES[reason].format(count(n, "event")) for reason, n in dropped.items() if n]
