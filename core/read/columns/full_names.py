"""First and last names, which tell people apart only together."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ...model.settings import Settings
from ..tables.table import Table, find_name
from .vocabulary import words

_FIRST = re.compile(r"(.*?) ?(?:first ?name|given ?name|forename|vorname|prenom)")
_LAST = re.compile(r"(.*?) ?(?:last ?name|family ?name|surname|nachname|\bnom)")


def name_parts(headers: Iterable[str]) -> dict[str, tuple[str, str]]:
    """The headers of first and last names, by whose they are: "student", or "" if unsaid."""
    spoken = {" ".join(words(header)): header for header in headers}
    first, last = (
        {found[1]: header for text, header in spoken.items() if (found := part.fullmatch(text))}
        for part in (_FIRST, _LAST)
    )
    return {whose: (first[whose], last[whose]) for whose in first if whose in last}


def add_full_names(table: Table, settings: Settings) -> Table:
    for whose, (first, last) in name_parts(table.cells.columns).items():
        header = f"{whose} full name".strip().capitalize()
        if find_name(header, table.cells.columns) is None:
            names = (
                table.cells[first].astype("str") + " " + table.cells[last].astype("str")
            ).str.strip()
            note = f"Joined {first!r} and {last!r} in a new column, {header!r}."
            cells = table.cells.assign(**{header: names})
            table = replace(table, cells=cells, notes=(*table.notes, note))
    return table
