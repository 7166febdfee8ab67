"""The file of distances, which can have millions of rows."""

import re
from typing import Any

import pandas as pd

from ..downloads import FORMULA


def pairs_csv(pairs: pd.DataFrame) -> bytes:
    """Like `csv_bytes` for `a`, `b` and `distance`, but several times as fast."""
    import pyarrow as pa
    import pyarrow.compute as pc

    def cells(ids: "pd.Series[str]") -> Any:
        codes, distinct = pd.factorize(ids)
        return pa.array(map(_cell, distinct.astype(str).tolist()), pa.string()).take(codes)

    numbers = pa.array(pairs["distance"].round(10)).cast(pa.string())
    rows = pc.binary_join_element_wise(cells(pairs["a"]), cells(pairs["b"]), numbers, ",")
    return "\n".join(["a,b,distance", *rows.to_pylist(), ""]).encode()


def _cell(text: str) -> str:
    cell = re.sub(FORMULA, "'", text)
    return '"{}"'.format(cell.replace('"', '""')) if set(cell) & set(',"\r\n') else cell
