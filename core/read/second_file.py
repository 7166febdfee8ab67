"""Reading a second file with the columns of the first."""

from dataclasses import replace

from ..settings import NO_COLUMN, Settings
from .columns import Columns
from .table import Table


def like(table: Table, columns: Columns, settings: Settings) -> Settings:
    """Settings that name those of `columns` that `table` has, and leave the rest to be guessed."""
    headers = set(table.cells.columns)

    def if_present(header: str | None) -> str | None:
        return header if header in headers else None

    return replace(
        settings,
        actor=if_present(columns.actor),
        activity=columns.activity if headers >= set(columns.activity) else None,
        time=if_present(columns.time),
        session=if_present(columns.session) if columns.session else NO_COLUMN,
    )
