"""Files to tables, and tables to event logs."""

from .columns import Columns, guess_columns
from .events import read_events
from .files import read_side_table, read_table
from .frames import table_from_frame
from .paths import sources_at
from .source import Source
from .table import Table
from .workbooks import sheet_names

__all__ = [
    "Columns",
    "Source",
    "Table",
    "guess_columns",
    "read_events",
    "read_side_table",
    "read_table",
    "sheet_names",
    "sources_at",
    "table_from_frame",
]
