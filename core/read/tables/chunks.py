"""Works on the chunks of a long column side by side, since Arrow's functions use one thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike, NDArray


def map_chunks(
    convert: Callable[[pa.Array], Any], column: pa.ChunkedArray, dtype: DTypeLike
) -> NDArray[Any]:
    """One value per row. Chunks fit the processor's cache, and only the result takes memory."""
    result = np.empty(len(column), dtype)
    starts = np.cumsum([0, *map(len, column.chunks)])

    def fill(chunk: pa.Array, start: int) -> None:
        if len(chunk):
            result[start : start + len(chunk)] = np.asarray(convert(chunk))

    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        list(pool.map(fill, column.chunks, starts))
    return result
