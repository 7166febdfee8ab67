"""How an outcome table is laid out: which columns hold the module, the token and the outcome."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...base.errors import InputError
from ...model.settings import Settings
from ..columns.full_names import name_parts
from ..columns.guessing import guess_columns
from ..columns.vocabulary import ACTIVITY, IDS, words
from ..tables.coded import BLANK, Coded, join
from ..tables.table import Table, find_name
from .matrix import id_header, looks_like_matrix, opening
from .scales import find_scale
from .vocabulary import MODULE, OCCASION, OUTCOME, OWNER, SURE, TOKEN, WEAK

LONG, BY_MODULE, BY_TOKEN = ("outcomes", "modules", "tokens")
"""What one row of the table may stand for."""
MANY_REPEATS = 0.2


@dataclass(frozen=True, kw_only=True)
class OutcomeColumns:
    """Headers by role. `None` and `()` mean that there is none, or that the choice is unsure."""

    rows: str = LONG
    module: tuple[str, ...] = ()
    token: str | None = None
    outcome: str | None = None


def guess_outcome_columns(table: Table, settings: Settings) -> OutcomeColumns:
    """The columns named in `settings`, and a guess from names and contents for the rest."""
    module = tuple(dict.fromkeys(find(table, name, "module") for name in settings.module or ()))
    token = find(table, settings.token, "token") if settings.token else None
    outcome = find(table, settings.outcome, "outcome") if settings.outcome else None
    rows: str | None = settings.rows
    if rows in (None, LONG):
        long = _long(table, module, token, outcome)
        long = replace(long, module=()) if settings.module == () else long
        # A gradebook can have columns called "Exam" and "Grade" too, but each student once.
        complete = long.module and long.outcome and long.token and _recurs(table, long.token)
        if rows or outcome or complete or not looks_like_matrix(table):
            return long
    first = id_header(table)
    rows = rows or (BY_MODULE if module else BY_TOKEN if token else _orientation(table))
    if rows == BY_MODULE:
        return OutcomeColumns(rows=rows, module=module or (first,))
    return OutcomeColumns(rows=rows, token=token or first)


def is_outcome_table(table: Table) -> bool:
    table = opening(table)
    found = guess_outcome_columns(table, Settings())
    if found.rows != LONG:
        return True
    if not found.outcome or not (found.module or found.token):
        return False
    graded = _outcome_fit(table, found.outcome) >= SURE
    if not guess_columns(table, Settings()).make_a_log:
        return graded or bool(found.module and found.token)
    # It could be an event log too. Those name their actions, and people repeat them.
    actions = [h for h in table.cells.columns if ACTIVITY.fit(h) > WEAK]
    if not (found.module and found.token) or any(
        not graded or header not in found.module for header in actions
    ):
        return False
    cells = table.cells
    varies = cells.groupby(found.token)[found.outcome].nunique().max() > 1
    repeats = cells.duplicated([*found.module, found.token]).mean()
    return bool(varies and repeats < (0.5 if graded else MANY_REPEATS))


def find(table: Table, wanted: str, setting: str) -> str:
    """The message lists no headers, since those of a matrix may be students."""
    if (header := find_name(wanted, table.cells.columns)) is None:
        message = f"There is no column {wanted!r} in {table.name}. Check its spelling."
        raise InputError(message, setting=setting)
    return header


def _orientation(table: Table) -> str:
    corner = words(id_header(table))
    # A corner such as "student / course" names the rows first.
    for word in corner:
        if fits := [r for r, role in ((BY_TOKEN, TOKEN), (BY_MODULE, MODULE)) if role.fit(word)]:
            return fits[0]
    height, width = table.cells.shape
    return BY_TOKEN if height >= width or name_parts(table.cells.columns) else BY_MODULE


def _long(
    table: Table, module: tuple[str, ...], token: str | None, outcome: str | None
) -> OutcomeColumns:
    sample = opening(table)

    def free() -> list[str]:
        return [h for h in table.cells.columns if h not in (*module, token, outcome)]

    outcome = outcome or _best({h: _outcome_fit(sample, h) for h in free()}, table)
    token = token or _best({h: TOKEN.fit(h) for h in free()}, table)
    if not module:
        module = _module_names(table, {h: MODULE.fit(h) for h in free()}) or _junit_name(free())
        if module and token:
            module = _completed(table, module, token, free())
    if len(table.cells.columns) == 3 and len(left := free()) == 1:
        if not outcome and _holds_outcomes(sample, left[0]):
            outcome = left[0]
        elif outcome:
            module, token = module or (left[0],), token or left[0]
    return OutcomeColumns(module=module, token=token, outcome=outcome)


def _recurs(table: Table, header: str) -> bool:
    return not opening(table).cells[header].is_unique


def _module_names(table: Table, fits: dict[str, int]) -> tuple[str, ...]:
    """Of "course" and "exam", the one that settles the other, or else both."""
    if best := _best(fits, table):
        return (best,)
    top = max(fits.values(), default=0)
    tied = [header for header, fit in fits.items() if fit == top > 0]
    if len(tied) != 2 or any(map(str.isdigit, "".join(tied))):
        return ()
    first, second = (table.coded(header) for header in tied)
    if constant_within(second, first):
        return (tied[0],)
    return (tied[1],) if constant_within(first, second) else tuple(tied)


def _junit_name(headers: list[str]) -> tuple[str, ...]:
    """A bare "name" is usually a person's, but beside a class name or a suite it is a test's."""
    squeezed = {"".join(words(header)): header for header in headers}
    is_junit = "name" in squeezed and squeezed.keys() & {"classname", "suite", "testsuite"}
    return (squeezed["name"],) if is_junit else ()


def _holds_outcomes(sample: Table, header: str) -> bool:
    column = sample.coded(header)
    return find_scale(column).readable(column)


def _outcome_fit(sample: Table, header: str) -> int:
    fit = OUTCOME.fit(header)
    if not fit or not {"max", "maximum", "min", "possible"}.isdisjoint(words(header)):
        return 0
    column = sample.coded(header)
    scale = find_scale(column)
    if not scale.readable(column):
        # As a last resort, so that the refusal can say what is wrong with it.
        return int(fit >= SURE and not np.isnan(scale.values).all())
    # A status of 200 or 404 is a code, and has no order.
    return fit if fit > WEAK or scale.words else 0


def _best(fits: dict[str, int], table: Table) -> str | None:
    """A tie is unsure, unless it is between a thing's id and its name."""
    top = max(fits.values(), default=0)
    tied = [header for header, fit in fits.items() if fit == top > 0]
    things = {tuple(w for w in words(h) if w not in IDS | {"name", "full", "title"}) for h in tied}
    if len(tied) > 1 and (len(things) > 1 or any(char.isdigit() for char in "".join(tied))):
        return None
    return max(tied, key=lambda h: table.cells[h].nunique() if tied[1:] else 0, default=None)


def _completed(
    table: Table, names: tuple[str, ...], token: str, others: list[str]
) -> tuple[str, ...]:
    """With the department, if numbers recur across them, and the term, if tokens come back."""
    owners, occasions = ([h for h in others if role.fit(h)] for role in (OWNER, OCCASION))
    if not owners and not occasions:
        return names
    headers = [*names]
    module = join([table.coded(name) for name in names])
    tokens = table.coded(token)
    for header in owners:
        column = table.coded(header)
        # A student's own programme is not part of the course's name.
        if not constant_within(column, module) and not constant_within(column, tokens):
            headers.insert(-len(names), header)
            module = join([column, module])
    for header in occasions:
        if (before := _repeats(module, tokens)) < MANY_REPEATS:
            break
        finer = join([module, table.coded(header)])
        if _repeats(finer, tokens) < before - MANY_REPEATS / 2:
            headers.append(header)
            module = finer
    return tuple(headers)


def constant_within(column: Coded, groups: Coded) -> bool:
    """Whether each group has one value of the column, blanks aside."""
    filled = (column.codes != BLANK) & (groups.codes != BLANK)
    group, value = groups.codes[filled], column.codes[filled]
    last = np.zeros(len(groups.names), dtype=value.dtype)
    last[group] = value
    return bool((last[group] == value).all())


def _repeats(module: Coded, token: Coded) -> float:
    keys = module.codes.astype(np.int64) * len(token.names) + token.codes
    return 1 - len(pd.unique(keys)) / len(keys)
