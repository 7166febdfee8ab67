"""In a history, names that share an e-mail address are one person."""

import re
from collections import Counter
from dataclasses import replace

from ...base.sets import joined
from ...base.words import count, count_people, listing
from ...model.settings import NameSets, Settings
from ..tables.coded import tidy
from ..tables.table import Table

SHARED_MAILBOX = re.compile(
    "admin|anonymous|build|ci|contact|dev|developers?|devnull|e?mail|git|github|hello|info|nobody"
    "|no-?reply|none|root|support|team|test|ubuntu|unknown|user(name)?|you(r.?e?mail)?"
)
_NO_DOMAIN = re.compile(r"[^.]*|.*\(none\)|localhost\..*")
MOST_NAMES = 6


def with_same_addresses(
    table: Table, actor: str | None, settings: Settings
) -> tuple[Settings, NameSets, list[str]]:
    """The settings with those merges before the user's own, the merges, and a note on them."""
    if (
        actor != "author"
        or settings.keep_aliases
        or not (merges := same_addresses(table, settings))
    ):
        return settings, (), []
    shown = [f"{kept!r} ({', '.join(map(repr, others))})" for kept, *others in merges]
    names = count(sum(map(len, merges)), "name")
    people = count_people(len(merges))
    note = f"Took {names} that share e-mail addresses for {people}: {listing(shown, 5)}."
    return replace(settings, merge_people=(*merges, *settings.merge_people)), merges, [note]


def same_addresses(table: Table, settings: Settings) -> NameSets:
    """The most used name of each person comes first."""
    if not table.is_history or "email" not in table.cells:
        return ()
    # From the commits alone, so that people and texts get the same names.
    commits, apart = (table.texts or table).cells, set(tidy(settings.keep_apart))
    uses = Counter(tidy(commits["author"]).tolist())
    pairs = table.cells[["author", "email"]].drop_duplicates()
    holders: dict[str, set[str]] = {}
    for name, email in zip(tidy(pairs["author"]), pairs["email"].str.lower(), strict=True):
        mailbox, _, domain = re.sub(r"^\d+\+(?=.*@users\.noreply)", "", email).rpartition("@")
        if (
            name
            and mailbox
            and not (
                name in apart or SHARED_MAILBOX.fullmatch(mailbox) or _NO_DOMAIN.fullmatch(domain)
            )
        ):
            holders.setdefault(f"{mailbox}@{domain}", set()).add(name)
    sets = [
        tuple(sorted(names, key=lambda name: (-uses[name], " " not in name, name)))
        for names in joined(
            own for own in holders.values() if len(own) > 1 and not _are_several(own)
        )
    ]
    return tuple(sorted(sets, key=lambda names: (-uses[names[0]], names)))


def _are_several(names: set[str]) -> bool:
    """One person may change their name, but three full names with no word in common are three."""
    people: list[set[str]] = []
    for words in sorted(
        (set(name.casefold().split()) for name in names if " " in name), key=sorted
    ):
        people += [words] * all(words.isdisjoint(other) for other in people)
    return len(people) > 2 or len(names) > MOST_NAMES
