"""What there is to hide in a data set. A label is hidden unless it is known to be safe."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from ..read.columns.guessing import actor_fit
from ..read.columns.vocabulary import BYSTANDERS, LABEL, words
from ..read.tables.table import Table, squeezed
from .search import spelling, tokens


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ROLES_OF_PEOPLE = _set(
    "manager director lead leader head supervisor boss mentor buddy approver reviewer reporter "
    "creator requester requestor caller contact customer client patient sender assignee watcher "
    "teacher instructor lecturer tutor professor examiner convenor mail email surname forename "
    "firstname lastname nickname vorname nachname prenom nom nombre apellido reportsto vorgesetzter"
)
_PART_OF_A_NAME = re.compile(r"(first|last|middle|given|family|full|display|real|preferred) name$")
_CATEGORIES = (LABEL.tiers[0] - _ROLES_OF_PEOPLE) | _set(
    "type kind category class component project epic label prefix priority status line location "
    "region country city municipality branch shift subject field programme program faculty school "
    "year term semester presentation assessment"
)
_QUALIFIERS = _set(
    "org case user employee staff support issue work business cost sub main primary current known "
    "true real actual official code name title id file of labels"
)
"""Beside any other word, a category may be a person, as in "Head of department"."""
_YES_OR_NO = _set("yes no y n true false 0 1 ja nein oui non si")
_GENERIC = _set(
    "admin administrator system service support team user users test tester account guest dev "
    "developer git github mail info noreply root unknown auto build release deploy review batch "
    "import export sync backup help desk helpdesk sales billing the and for van von der den del"
)
"""Parts of an account's name that name nobody."""
_SHARED_ACCOUNT = _set("team group desk queue")
"""No part of "invoice team" is a name."""
_CREDIT = re.compile(
    r"(?i:\b(?:thanks(?: to)?|thx|(?:signed.off|authored|reported|reviewed|suggested|contributed"
    r"|patch|submitted|tested).by:?|patch from)) +((?:[^\W\d_a-z][\w'\u0300-\u036f-]+ ?){1,3})"
)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_MOST_WORDS = 6
_SCHEME = 3
"""A word that this many ids add a number to, as in "dev-07", is no one's name."""


@dataclass(frozen=True, kw_only=True)
class Names:
    people: Sequence[str] = ()
    """Those who act in the data."""
    others: Sequence[str] = ()
    """Other names of people, from any column or file."""
    hidden_labels: Sequence[str] = ()
    hidden_values: Sequence[str] = ()
    seeks_values: bool = True
    """Whether those are sought in text. A module's title is no reason to hide its name."""
    texts: Sequence[str] = ()
    """What is shown, with the names in it masked: activities, modules or messages."""
    own_words: Sequence[str] = ()
    """Like `texts`, but made by logkin, and so free of names."""
    label_values: Sequence[str] = ()
    files: Sequence[str] = ()

    def spellings(self, is_bot: Collection[str]) -> dict[str, str]:
        """What to look for in text, and the name that each stands for. Whole names win."""
        persons = [name for name in (*self.others, *self.people) if name not in is_bot]
        parts = {
            form: _parts(form) for name in persons for form in (name, name.translate(_UMLAUTS))
        }
        stems = Counter(
            own[0] for name, own in parts.items() if len(own) == 1 and re.search(r"\d", name)
        )
        found = {
            part: part
            for own in parts.values()
            if _SHARED_ACCOUNT.isdisjoint(own[-1:])
            for part in own
            if len(part) > 2 and part not in _GENERIC and stems[part] < _SCHEME
        }
        # A value such as "Review", or one in lower case, is no name.
        texts = set(map(str.casefold, self.texts))
        values = [v for v in self.hidden_values if not (v.islower() or v.casefold() in texts)]
        for name in (*values * self.seeks_values, *self.others, *self.people):
            own = parts.get(name, [])
            turned = ["".join(own), "".join(own[::-1])] * (len(own) == 2)
            for key in (*turned, *map(spelling, {name, name.translate(_UMLAUTS)})):
                # Shorter ones mean other things, as in "step 12".
                if len(key) >= 2 + key.isdigit():
                    found[key] = name
        return found


def with_labels(names: Names, labels: pd.DataFrame, safe: Collection[str]) -> Names:
    """`labels` has a row per item."""
    hidden = [
        str(header)
        for header, values in labels.items()
        if not (_is_among(str(header), safe) or _is_category(str(header), values.dropna()))
    ]
    return replace(
        names,
        hidden_labels=hidden,
        hidden_values=_values(labels[hidden]),
        label_values=_values(labels.drop(columns=hidden)),
    )


def _values(labels: pd.DataFrame) -> list[str]:
    return [value for _, values in labels.items() for value in values.dropna().unique()]


def names_in(tables: Iterable[Table | None], skipped: Collection[str | None]) -> list[str]:
    """The values of each column that is about people, whether or not the analysis uses it."""
    return [
        name
        for table in filter(None, tables)
        for header, sample in table.head(200).cells.items()
        if not _is_among(str(header), skipped) and _names_people(str(header), sample)
        for name in _distinct(table, str(header))
        # A customer's number would hide every like number in an activity.
        if not name.isdigit()
    ]


def names_in_staff_list(table: Table | None, safe: Collection[str]) -> list[str]:
    """A column that differs from row to row tells people apart, whatever its header."""
    if table is None:
        return []
    headers = [h for h in table.cells.columns if not (_is_among(h, safe) or _heads_category(h))]
    columns = (_distinct(table, header) for header in headers)
    return [name for names in columns if 2 * len(names) > len(table.cells) for name in names]


def credited(texts: Iterable[str]) -> list[str]:
    """Those whom a message thanks or credits."""
    return [name.strip() for text in texts for name in _CREDIT.findall(text)]


def _is_category(header: str, values: "pd.Series[str]") -> bool:
    """By its header, and by values that several share. Anyone can head a list of names "team"."""
    distinct = values.unique()
    if {value.casefold() for value in distinct} <= _YES_OR_NO:
        return True
    return _heads_category(header) and 2 * len(distinct) <= len(values)


def _heads_category(header: str) -> bool:
    rest = set(words(header)) - _QUALIFIERS
    return bool(rest) and all(word in _CATEGORIES for word in rest)


def _names_people(header: str, sample: "pd.Series[str]") -> bool:
    parts = words(header)
    # "Head of department" and "Supervisor (shift)" are what their first words say.
    main = words(re.split(r"(?i) (?:of|for|in) |\(", header)[0])
    last = [word for word in main if word not in ("name", "id", "address")][-1:]
    return bool(
        actor_fit(header, sample)
        or _PART_OF_A_NAME.search(" ".join(parts))
        or {*last, "".join(main)} & (_ROLES_OF_PEOPLE | BYSTANDERS - {"target", "entity"})
        or (BYSTANDERS.intersection(parts) and actor_fit("".join(last), sample))
    ) and not set(sample.str.lower()) <= {"", *_YES_OR_NO}


def _is_among(header: str, headers: Collection[str | None]) -> bool:
    return squeezed(header) in {squeezed(other) for other in headers if other}


def _distinct(table: Table, header: str) -> list[str]:
    return table.coded(header).names[1:].tolist()


def _parts(name: str) -> list[str]:
    """The words that could stand for the person alone, as a first name does."""
    own = name.rpartition("\\")[2].partition("@")[0]
    parts = [*map(spelling, re.findall(r"[^\s\d._,;()<>'-]+", own))]
    if len(parts) == 1 and own.isascii():
        parts = tokens(own)
    return [part for part in parts[:_MOST_WORDS] if part and not part.isdigit()]
