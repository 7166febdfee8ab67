"""Merging names, and spotting bots and placeholders by name."""

import re
from collections.abc import Sequence

import numpy as np

from ...base.arrays import Bools
from ...base.words import count, listing
from ...model.settings import NameSets
from ..tables.coded import Coded, tidy

_NOBODY = frozenset(["-", "--", "?", "null", "\\n", "n/a", "none", "blank", "unknown", "anonymous"])
_BOT = re.compile(
    r"(?<![^\W_])(bot|robot|jenkins|daemon|cron|github.actions?|gitlab.ci|semantic.release"
    r"|renovate|copilot|cursor.?agent|greenkeeper|weblate|(dependa|build|img|release|merge|doc|ci)bot)(?![^\W_])",
    re.IGNORECASE,
)
# Bot and Jenkins are also surnames.
_SURNAME = re.compile(
    r".+ (de|den|van|le) bot$|(?!ci\b|build)[^\W\d]+[ ._]jenkins\b|jenkins, ", re.IGNORECASE
)


def merged(
    column: Coded, merges: NameSets, kind: str, told: NameSets = ()
) -> tuple[Coded, list[str]]:
    """The names of each merge become its first. A later merge sees the result of earlier ones.

    The first merges may be `told` of elsewhere, and then get no note.
    """
    if told:
        kept_of = {other: kept for kept, *others in told for other in others}
        column = Coded.renamed(column.codes, column.names.map(lambda name: kept_of.get(name, name)))
        return merged(column, merges[len(told) :], kind)
    if not merges:
        return column, []
    names, unmatched = column.names, []
    for kept, *others in map(tidy, merges):
        unmatched += [repr(name) for name in others if name not in names]
        names = names.where(~names.isin(others), kept)
    notes = [f"Renamed or merged {count(int((names != column.names).sum()), 'name')} of {kind}."]
    if unmatched:
        notes.append(f"The merges of {kind} match nothing for {listing(unmatched)}.")
    return Coded.renamed(column.codes, names), notes


def placeholder_notes(people: Sequence[str]) -> list[str]:
    """Only the user can tell a placeholder from an id, so they are merely noted."""
    found = [repr(name) for name in people if name.strip("#(<[]>)").casefold() in _NOBODY]
    if not found:
        return []
    return [
        f"{listing(found)} may stand for nobody, or for many, but any name counts as one person. "
        "The filter on people can leave it out."
    ]


def named_like_bots(names: Sequence[str]) -> Bools:
    return np.array([bool(_BOT.search(name)) and not _SURNAME.match(name) for name in names], bool)
