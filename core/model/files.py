"""Which event or text touched which file."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Ints, ranges


@dataclass(frozen=True, eq=False)
class Files:
    paths: list[str]
    row: Ints
    file: Ints
    """With `row`, an entry for each file of each row."""

    @classmethod
    def of(cls, cells: "pd.Series[str]") -> "Files":
        """From a line per file in each cell."""
        codes, distinct = pd.factorize(cells)
        lines = [[*filter(None, str(cell).replace("\\", "/").split("\n"))] for cell in distinct]
        file, paths = pd.factorize(np.array([path for own in lines for path in own], object))
        sizes = np.array([*map(len, lines), 0])
        entries = ranges((np.cumsum(sizes) - sizes)[codes], sizes[codes])
        return cls(paths.tolist(), np.repeat(np.arange(len(codes)), sizes[codes]), file[entries])

    @property
    def parts(self) -> Floats:
        """Per entry, its even part of its row, so that a bulk change weighs no more."""
        return 1 / np.bincount(self.row)[self.row]

    def total(self, per_entry: Floats) -> Floats:
        return np.bincount(self.file, per_entry, len(self.paths)).astype(np.float64)
