"""How much logkin reads. Each limit is far above real use, and is checked before the work."""

from dataclasses import dataclass

from ...base.errors import InputError

MB = 1 << 20


@dataclass(frozen=True)
class Limit:
    most: int
    what: str
    remedy: str = "Export a shorter period."

    def check(self, found: float, name: str) -> None:
        if found > self.most:
            raise self.refusal(name)

    def refusal(self, name: str) -> InputError:
        return InputError(f"{name} is past the limit of {self.most:,} {self.what}. {self.remedy}")


FILE_MB = Limit(8192, "MB in one file")
FILES = Limit(10_000, "files in one log", "Choose fewer.")
ROWS = Limit(50_000_000, "rows or events")
COLUMNS = Limit(5_000, "columns or different attributes", "Export it with fewer.")
CELLS = Limit(500_000_000, "cells", "Export fewer columns or a shorter period.")
HEADER_LENGTH = Limit(1_000, "characters in a nested name", "Export the log as CSV.")
NESTING = Limit(100, "levels of nesting", "Export the log again, or as CSV.")
ARCHIVE_NESTING = Limit(3, "levels of archives within archives", "Unpack it first.")

# Logs shrink about 10 to 50 times. A file that is built to fill the memory shrinks 1,000 times.
UNPACKED_RATIO = 250
UNPACKED_FLOOR = 100 * MB
WORKBOOK_MEMORY = 512 * MB
"""What reading a workbook may take on top of its unpacked size."""


def unpacked_allowance(size: int) -> int:
    """How many bytes a file of this size may unpack to."""
    return min(max(UNPACKED_FLOOR, UNPACKED_RATIO * size), FILE_MB.most * MB)


def check_shape(rows: int, columns: int, name: str) -> None:
    ROWS.check(rows, name)
    COLUMNS.check(columns, name)
    CELLS.check(rows * columns, name)
