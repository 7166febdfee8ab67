"""Merging names, spotting bots by name, and suggesting which names are one person."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from ..arrays import Bools
from ..settings import NameSets
from ..words import count, listing
from .coded import Coded, tidy

_NOBODY = frozenset(["-", "--", "?", "null", "\\n", "n/a", "none", "blank", "unknown", "anonymous"])
_BOT = re.compile(
    r"(?<![^\W_])(bot|robot|jenkins|daemon|cron|github.actions?|gitlab.ci|semantic.release"
    r"|renovate|greenkeeper|weblate|(dependa|build|img|release|merge|doc|ci)bot)(?![^\W_])",
    re.IGNORECASE,
)
# Bot and Jenkins are also surnames.
_SURNAME = re.compile(
    r".+ (de|den|van|le) bot$|(?!ci\b|build)[^\W\d]+[ ._]jenkins\b|jenkins, ", re.IGNORECASE
)
_SHARED_MAILBOXES = {
    "admin",
    "dev",
    "git",
    "github",
    "info",
    "mail",
    "noreply",
    "none",
    "root",
    "unknown",
    "user",
    "you",
}
_MOST_ALIASES = 6


def merged(column: Coded, merges: NameSets, kind: str) -> tuple[Coded, list[str]]:
    """The names of each merge become its first. A later merge sees the result of earlier ones."""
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


def likely_aliases(names: Sequence[str], addresses: Iterable[tuple[str, str]] = ()) -> NameSets:
    """Sets of names that differ only in how they are written, or share an e-mail address.

    Each keeps the order of `names`. `addresses` pairs names with e-mail addresses.
    """
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    number = {name: position for position, name in enumerate(names)}
    holders: defaultdict[str, set[int]] = defaultdict(set)
    for name, text in [*zip(names, names, strict=True), *addresses]:
        if name in number:
            for key in _keys(text):
                holders[key].add(number[name])
    # A key that many names share, such as a company's one address, points to nobody.
    links = [
        (min(same), other)
        for same in holders.values()
        if len(same) <= _MOST_ALIASES
        for other in same
    ]
    rows, columns = np.array(links, dtype=int).reshape(-1, 2).T
    graph = coo_array((np.ones(len(rows)), (rows, columns)), shape=(len(names), len(names)))
    sets = pd.Series(list(names)).groupby(
        connected_components(graph, directed=False)[1], sort=False
    )
    return tuple(tuple(same) for _, same in sets if len(same) > 1)


def _keys(text: str) -> list[str]:
    """Ann Lee, "Lee, Ann", ann.lee@example.org and CORP\\AnnLee have a key in common."""
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c)
    )
    mailbox, at, _ = plain.rpartition("\\")[2].partition("@")
    words = re.findall(r"[^\W_]+", mailbox)
    if at and mailbox in _SHARED_MAILBOXES:
        return []
    # A first name before the @ is common to many, so only the whole address counts then.
    if at and len(words) < 2:
        return [plain]
    if not any(map(str.isalpha, mailbox)):
        return []
    return ["".join(words), "".join(reversed(words))]
