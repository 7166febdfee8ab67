"""Reading a second file with the columns of the first."""

from dataclasses import replace

from ...model.settings import NO_COLUMN, Settings
from ..columns.guessing import Columns, guess_columns
from ..tables.table import UNKNOWN_OWNER, Table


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
        case=if_present(columns.case),
        end=NO_COLUMN,
        area=NO_COLUMN,
        session=if_present(columns.session) if columns.session else NO_COLUMN,
    )


def without_owners(table: Table, settings: Settings) -> tuple[Table, Settings]:
    """Where the file does name accounts, they only keep the sessions of one day apart."""
    accounts = (
        table.cells[settings.actor].astype("str").str.strip().replace("", UNKNOWN_OWNER)
        if settings.actor
        else UNKNOWN_OWNER
    )
    table = replace(table, cells=table.cells.assign(**{UNKNOWN_OWNER: accounts}))
    settings = replace(settings, actor=UNKNOWN_OWNER)
    if settings.session == NO_COLUMN and settings.idle_gap is None:
        guess = guess_columns(table, replace(settings, session=None)).session
        settings = replace(settings, session=guess or NO_COLUMN)
    return table, settings
