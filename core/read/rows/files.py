"""Follows the files of a history through their renames.

A cell has a line per file: `path` if it was changed, `<tab>path` if it was added, `old<tab>new`
if it was renamed, and `path<tab>` if it was deleted. A folder ends in a slash.
"""

from functools import cache

import numpy as np
import pandas as pd

from ...base.arrays import Bools
from ..formats.git.file_kinds import is_written_here
from ..tables.table import Table


def final_paths(table: Table, header: str, known: Bools, *, living: bool) -> "pd.Series[str]":
    """Per row, a line for each file that it changed, by its name after all the `known` rows.

    With `living`, only files that are still there count. A rename alone is no work on a file.
    """
    cells, found = table.cells[header].tolist(), [""] * len(table.cells)
    counts = cache(is_written_here)
    several = len(table.parts) > 1
    for number, part in enumerate(table.parts or [None]):
        rows = np.flatnonzero(known & (table.file_of_row == number)).tolist()
        files = _Files()
        touched = [files.changed_by(cells[row]) for row in rows]
        folder = f"{part.name}/" if part and several else ""
        names = [
            folder + name if counts(name) and (alive or not living) else ""
            for name, alive in zip(files.names, files.alive, strict=True)
        ]
        for row, own in zip(rows, touched, strict=True):
            found[row] = "\n".join([names[file] for file in own if names[file]])
    return pd.Series(found, dtype="str")


class _Files:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.alive: list[bool] = []
        self._numbers: dict[str, int] = {}
        """An old name still leads to its file, since other branches go on using it."""

    def changed_by(self, cell: str) -> list[int]:
        changed = []
        for line in filter(None, cell.split("\n")):
            path, tab, new = line.partition("\t")
            if not (tab and path):
                changed.append(self._number(path or new, revive=bool(tab)))
            elif path.endswith("/"):
                for inside in [name for name in self.names if name.startswith(path)]:
                    self._move(inside, new and new + inside.removeprefix(path))
            else:
                self._move(path, new)
        return changed

    def _number(self, path: str, *, revive: bool = False) -> int:
        """To `revive` is to add a file, which an old name of another one must not pass for."""
        number = self._numbers.get(path)
        if number is None or (revive and self.names[number] != path):
            number = self._numbers[path] = len(self.names)
            self.names.append(path)
            self.alive.append(True)
        self.alive[number] |= revive
        return number

    def _move(self, old: str, new: str) -> None:
        number = self._number(old)
        if not new:
            self.alive[number] &= self.names[number] != old
        elif self.names[number] == old:
            self.names[number], self.alive[number], self._numbers[new] = new, True, number
