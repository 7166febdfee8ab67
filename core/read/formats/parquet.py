"""Reads Parquet as the table that its CSV twin would give."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...base.errors import InputError
from ...base.progress import report
from ...model.settings import Settings
from ..sources.source import Source
from ..tables.frames import as_cells
from ..tables.table import TEXT, Table, text_frame

_BATCH = 1 << 16


def is_parquet(source: Source) -> bool:
    return source.head().startswith(b"PAR1\x15")


def read_parquet(source: Source, settings: Settings) -> Table:
    try:
        table = _read(source)
        cells = text_frame(table.column_names, [*map(_cells, table.columns)])
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(
            f"{source.name} is a Parquet file that is cut off or damaged. "
            "Download or export it again."
        ) from error
    return Table(source.name, cells, np.arange(1, len(cells) + 1), unit="row")


def _read(source: Source) -> pa.Table:
    import pyarrow.parquet as pq

    data = pa.py_buffer(source.content())
    metadata = pq.read_metadata(pa.BufferReader(data))
    source.check_shape(metadata.num_rows, metadata.num_columns)
    chunks = [
        metadata.row_group(group).column(column)
        for group in range(metadata.num_row_groups)
        for column in range(metadata.num_columns)
    ]
    source.check_unpacked(sum(c.total_uncompressed_size + 8 * c.num_values for c in chunks))
    # A long value that repeats is stored once, and stays so until its full size is known.
    coded = {c.path_in_schema for c in chunks if c.has_dictionary_page}
    file = pq.ParquetFile(pa.BufferReader(data), metadata=metadata, read_dictionary=list(coded))
    pieces, rows, size = [], 0, 0
    for batch in file.iter_batches(_BATCH):
        report(f"Reading {source.name}", rows / max(metadata.num_rows, 1))
        rows += len(batch)
        piece = _flat(pa.Table.from_batches([batch]))
        size += sum(_full_size(chunk) for column in piece.columns for chunk in column.chunks)
        source.check_unpacked(size)
        pieces.append(piece)
    if not rows or not pieces[0].num_columns:
        raise InputError(f"{source.name} is a Parquet file with no rows. Export the log again.")
    table = pa.concat_tables(pieces)
    table.validate(full=True)
    return table


def _flat(table: pa.Table) -> pa.Table:
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    # pandas stores its row numbers under this name.
    return table.select([i for i, n in enumerate(table.column_names) if n != "__index_level_0__"])


def _full_size(values: Any) -> int:
    if isinstance(values, pa.DictionaryArray) and not pa.types.is_primitive(values.type.value_type):
        return pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0
    if isinstance(values, pa.StructArray):
        return sum(map(_full_size, values.flatten()))
    if pa.types.is_nested(values.type):
        return _full_size(values.values)
    return int(values.nbytes)


def _cells(column: pa.ChunkedArray) -> Any:
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if pa.types.is_nested(kind) or isinstance(kind, pa.BaseExtensionType) or "binary" in str(kind):
        return pa.chunked_array([[_spell_value(value) for value in column.to_pylist()]], TEXT)
    if pa.types.is_timestamp(kind) or pa.types.is_duration(kind) or pa.types.is_floating(kind):
        return as_cells(column.cast(kind).to_pandas())
    # Arrow spells the rest, such as long ids and decimals, without loss.
    coded = column.dictionary_encode().combine_chunks()
    spelled = pa.DictionaryArray.from_arrays(coded.indices, coded.dictionary.cast(TEXT))
    return as_cells(spelled.to_pandas())


def _spell_value(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, list):
        return ", ".join(map(_spell_value, value))
    return "" if value is None else str(value)
