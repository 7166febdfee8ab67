"""A second log, of new people or of sessions with no owner."""

from dataclasses import replace

import pandas as pd

from ...base.errors import InputError
from ...model.eventlog import EventLog
from ...model.settings import Settings
from ...privacy.masking import mask_log, mask_session
from ...privacy.names import names_in
from ...read.columns.guessing import Columns
from ...read.events.reader import read_events
from ...read.events.second_file import like, without_owners
from ..inputs import Inputs
from .kind import PEOPLE, log_columns

_SHARED = (
    *("merge_activities", "only_activities", "skip_activities", "collapse_repeats"),
    *("keep_bots", "keep_aliases", "skip_coauthors"),
)


def second_log(
    first: Inputs, settings: Settings, second: Inputs, *, has_owners: bool = True
) -> EventLog:
    """Another file, read like the first where it can be, and under the same pseudonyms.

    Filters on people and dates are the first file's own.
    """
    real = PEOPLE.real(first, settings)
    plain = replace(
        real.as_written,
        label=(),
        **{name: getattr(real, name) for name in _SHARED},
    )
    try:
        log, used = _read_like(second, log_columns(first, real), plain, has_owners)
    except InputError as error:
        raise (second.masked_error(error, settings) if settings.pseudonyms else error) from None
    if not settings.pseudonyms:
        return log
    own, table = PEOPLE.pseudonyms(first, settings), second.table(used)
    strangers = [*log.actors, *names_in([table], (*(used.activity or ()), *real.safe_columns))]
    both = replace(
        own.names,
        others=[*own.names.others, *strangers],
        files=[*own.names.files, *table.files],
    )
    wider = replace(own, names=both)
    # The first log's activities keep their form, so that the two logs still match.
    known = set(own.names.texts) | set(own.names.own_words)
    shown = [(own if name in known else wider).text(name) for name in log.activities]
    sessions = pd.Index([mask_session(name, wider) for name in log.session_names])
    masked = mask_log(log, wider, real, activities=shown)
    return masked if has_owners else replace(masked, session_names=sessions)


def _read_like(
    second: Inputs, columns: Columns, settings: Settings, has_owners: bool
) -> tuple[EventLog, Settings]:
    """Each file has its own delimiter and sheet. An encoding or a time format may be shared."""
    sheet = settings.sheet if settings.sheet in second.sheets else None
    alike = replace(settings, sheet=sheet)
    guessing = replace(alike, encoding=None, delimiter=None, time_format=None)

    def read(settings: Settings) -> tuple[EventLog, Settings]:
        table = second.table(settings)
        settings = like(table, columns, settings)
        if not has_owners:
            table, settings = without_owners(table, settings)
        return read_events(table, settings), settings

    try:
        return read(alike)
    except InputError:
        return read(guessing)
