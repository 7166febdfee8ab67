"""Files for users to keep, in which their text stays text."""

import io
import re
import zipfile
from typing import Any, Literal

import pandas as pd

from ..methods.trees.export import export_tree
from ..methods.trees.models import Models

# What a spreadsheet would run as a formula. A plain negative number or a lone dash is harmless.
FORMULA = r"^(?=\s*[=+@]|\s*-(?![\d.]*$)|[\t\r])"
DEVICE_NAMES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$", re.IGNORECASE)


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 CSV without the index. Text that looks like a formula gets a leading apostrophe."""
    safe = table.apply(_defused).rename(columns=_defuse) if len(table) else table
    return safe.to_csv(index=False, float_format="%.10g", lineterminator="\n").encode()


def pairs_csv(pairs: pd.DataFrame) -> bytes:
    """Like `csv_bytes` for `a`, `b` and `distance`, but fast enough for millions of rows."""
    import pyarrow as pa
    import pyarrow.compute as pc

    def cells(ids: "pd.Series[str]") -> Any:
        codes, distinct = pd.factorize(ids)
        return pa.array(map(_cell, distinct.astype(str).tolist()), pa.string()).take(codes)

    numbers = pa.array(pairs["distance"].round(10)).cast(pa.string())
    rows = pc.binary_join_element_wise(cells(pairs["a"]), cells(pairs["b"]), numbers, ",")
    return "\n".join(["a,b,distance", *rows.to_pylist(), ""]).encode()


def _cell(text: str) -> str:
    cell = _defuse(text)
    return '"{}"'.format(cell.replace('"', '""')) if set(cell) & set(',"\r\n') else cell


def _defused(column: "pd.Series[str]") -> "pd.Series[str]":
    if pd.api.types.is_numeric_dtype(column):
        return column
    return column.map({text: _defuse(text) for text in column.dropna().unique()})


def _defuse(text: object) -> str:
    return re.sub(FORMULA, "'", str(text))


def model_files(models: Models, format: Literal["ptml", "pnml"]) -> dict[str, bytes]:
    """A file per person, under a name that is safe and distinct on any system."""
    files: dict[str, bytes] = {}
    taken: set[str] = set()
    for model in models.models:
        stem = re.sub(r"[^\w-]+", "_", model.actor)[:60].lstrip("-") or "_"
        name, copy = stem, 1
        while name.casefold() in taken or DEVICE_NAMES.match(name):
            copy += 1
            name = f"{stem}-{copy}"
        taken.add(name.casefold())
        files[f"{name}.{format}"] = export_tree(model.tree, format)
    return files


def models_table(models: Models) -> pd.DataFrame:
    rows = [(m.actor, m.coverage, ", ".join(m.omitted), str(m.tree)) for m in models.models]
    return pd.DataFrame(rows, columns=["id", "coverage", "omitted", "tree"])


def zip_bytes(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
