"""Rows that each name their own columns, as in XES and JSON."""

from itertools import chain

import numpy as np
import pyarrow as pa

from ...base.arrays import Ints
from ..sources.source import Source
from ..tables.table import TEXT


class AttributeSets:
    """Packed into Arrow columns as they are finished, since dictionaries take far more memory."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.open: list[dict[str, str]] = []
        self.packed: list[pa.Table] = []
        self.keys: dict[str, None] = {}
        self.packed_rows = 0

    def pack(self, *, keep: int = 0) -> None:
        """Pack all but the last `keep`, which may still gain attributes."""
        done = self.open[: len(self.open) - keep]
        del self.open[: len(done)]
        self.keys.update(dict.fromkeys(chain.from_iterable(done)))
        self.packed_rows += len(done)
        self.source.check_shape(self.packed_rows, len(self.keys))
        # The spare field keeps the number of rows when no record has an attribute.
        fields = pa.struct([(key, TEXT) for key in {"": None, **self.keys}])
        self.packed.append(pa.Table.from_struct_array(pa.array(done, fields)))

    def extend(self, count: int, rows: Ints, keys: pa.Array, values: pa.Array) -> None:
        """Add `count` finished sets, given the row, key and value of each attribute."""
        if self.open:
            self.pack()
        coded = keys.dictionary_encode()
        names = coded.dictionary.to_pylist()
        self.keys.update(dict.fromkeys(names))
        self.packed_rows += count
        self.source.check_shape(self.packed_rows, len(self.keys))
        places = np.full((len(names), count), -1)
        places[coded.indices.to_numpy(), rows] = np.arange(len(rows))
        columns = (values.take(pa.array(place, mask=place < 0)) for place in places)
        spare = {"": pa.nulls(count, TEXT)}
        self.packed.append(pa.table(spare | dict(zip(names, columns, strict=True))))

    def columns(self) -> dict[str, pa.ChunkedArray]:
        self.pack()
        table = pa.concat_tables(self.packed, promote_options="default")
        return {key: table[key].fill_null("") for key in self.keys}
