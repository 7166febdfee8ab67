"""What stands for each name, and the way back."""

import hmac
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from ..base.errors import InputError
from ..base.memo import lazy
from ..base.words import listing, numbered_if_repeated
from ..model.settings import Settings
from ..read.rows.tidying import named_like_bots
from ..read.tables.coded import tidy
from .names import Names
from .search import PSEUDONYM, SYMBOLS, NameSearch, spelling
from .secret import keyed

QUOTED = re.compile(r"""(?<!\w)('[^']*'|"[^"]*")""")
# An address, a mention, or the owner of a branch in "Merge pull request #1 from ann/fix".
_HANDLE = re.compile(r"(?<![\w.+-])[\w.+-]*@[\w.-]*\w|(?<=\d from )[\w.-]+(?=/)")
_SHORTEST = 4
_UNLISTED = 8
"""The length of the code for someone who is not in the data, and may be later."""

Rename = Callable[[str], str]


@dataclass(frozen=True, eq=False)
class Pseudonyms:
    """Those who act in the data become "person-k7q2", and all else that is hidden "hidden-x9c4"."""

    names: Names
    salt: str

    def person(self, name: str) -> str:
        """Also for a name that is not in the data, such as one typed for a merge."""
        if name in self._people or PSEUDONYM.fullmatch(name):
            return self._people.get(name, name)
        return f"person-{self._code(name)[:_UNLISTED]}"

    def text(self, text: str) -> str:
        """With every name in it replaced. Distinct texts of the data stay distinct."""
        return self._texts.get(text) or self._masked(text)

    def labels(self, labels: pd.DataFrame) -> pd.DataFrame:
        shown = labels.copy()
        for header, values in labels.items():
            mask = self.hidden if header in self.names.hidden_labels else self.text
            masked = values.map({value: mask(value) for value in values.dropna().unique()})
            shown[header] = masked.astype("str") if values.dtype == "str" else masked
        return shown

    def notes(
        self, notes: Iterable[str], settings: Settings, *, strangers: bool = False
    ) -> tuple[str, ...]:
        """Masks only what they quote, since logkin's words must survive a colleague called Will.

        With `strangers`, they quote cells that matched nothing, and so may be anything.
        """
        typed = tidy([*settings.only_people, *settings.skip_people, *_flat(settings.merge_people)])
        people = {repr(name): name for name in (*self.names.people, *typed)}
        headers = {*settings.similar_by, *(settings.label or ())}

        def quote(found: re.Match[str]) -> str:
            if found[0] in people:
                return repr(self.person(people[found[0]]))
            if strangers and found[0][1:-1] not in headers:
                return repr(self.hidden(found[0][1:-1]))
            return self._masked(found[0])

        return tuple(QUOTED.sub(quote, self._files.replace(note, self._masked)) for note in notes)

    def hidden_note(self, labels: Iterable[str]) -> tuple[str, ...]:
        if not (hidden := [repr(label) for label in labels if label in self.names.hidden_labels]):
            return ()
        return (
            f"Pseudonyms hide the values of {listing(hidden)}, which may name people. "
            "To show a column, mark it as safe.",
        )

    def mask_settings(self, settings: Settings) -> Settings:
        def label(value: str) -> str:
            return self.hidden(value) if value in self._hidden_values else self.text(value)

        masked = rename_in(settings, self.person, self.text, label)
        return replace(masked, pseudonym_salt=self.salt)

    def unmask_settings(self, settings: Settings, *, salted_here: bool) -> Settings:
        """Refuses a filter that would silently stop working.

        With `salted_here`, the pseudonyms are known to be these, so an unknown one is someone who
        is no longer in the data.
        """
        real = rename_in(settings, self._real_person, self._real_text, self._real_text)
        people = [
            *real.only_people,
            *real.skip_people,
            *real.without,
            *real.keep_apart,
            *_flat(real.merge_people, skip=1),
        ]
        others = [
            *real.only_activities,
            *real.skip_activities,
            *_flat(real.merge_activities, skip=1),
        ]
        known = {*self._people, *self._texts}
        known |= {kept for kept, *_ in (*real.merge_people, *real.merge_activities)}
        for name in others if salted_here else people + others:
            if name not in known and (unknown := PSEUDONYM.search(name)):
                raise InputError(
                    f"The filters or merges name {unknown[0]}, who is nobody here. Pseudonyms "
                    "hold only on the computer, and in the browser, that made them. Start logkin "
                    "there with the log and --recipe, or choose the people again."
                )
        return real

    def _masked(self, text: str) -> str:
        text = _HANDLE.sub(lambda found: self.hidden(found[0]), text)
        return self._search.replace(text, self.hidden)

    def hidden(self, value: str) -> str:
        """What stands for the whole of a value."""
        listed = self._people.get(value) or self._others.get(value)
        return listed or f"hidden-{self._code(value)[:_SHORTEST]}"

    def _real_person(self, shown: str) -> str:
        """A code may have grown longer or shorter as people came and went."""
        if shown in self._people or not PSEUDONYM.fullmatch(shown):
            return shown
        code = shown.removeprefix("person-")
        sharers = self._people_by_opening.get(code[:_SHORTEST], ())
        fits = [name for name in sharers if self._code(name).startswith(code)]
        if len(fits) > 1:
            raise InputError(f"{shown} could now be either of two people. Choose the person again.")
        return fits[0] if fits else shown

    def _real_text(self, shown: str) -> str:
        return shown if shown in self._texts else self._real_texts.get(shown, shown)

    @lazy
    def _key(self) -> bytes:
        return keyed(f"key {self.salt}")

    def _code(self, name: str) -> str:
        digest = hmac.digest(self._key, name.encode(errors="backslashreplace"), "sha256")
        return "".join(SYMBOLS[byte % len(SYMBOLS)] for byte in digest[:16])

    def _distinct(self, prefix: str, names: Iterable[str]) -> dict[str, str]:
        """The shortest codes that tell these names apart."""
        codes, shown = {name: self._code(name) for name in names}, dict[str, str]()
        for length in range(_SHORTEST, 17):
            sharers = Counter(code[:length] for code in codes.values())
            shown |= {n: f"{prefix}-{c[:length]}" for n, c in codes.items()}
            codes = {name: code for name, code in codes.items() if sharers[code[:length]] > 1}
        return shown

    @lazy
    def _people(self) -> dict[str, str]:
        return self._distinct("person", self.names.people)

    @lazy
    def _people_by_opening(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.names.people:
            found.setdefault(self._code(name)[:_SHORTEST], []).append(name)
        return found

    @lazy
    def _hidden_values(self) -> frozenset[str]:
        return frozenset(self.names.hidden_values)

    @lazy
    def _others(self) -> dict[str, str]:
        return self._distinct("hidden", self.names.hidden_values)

    @lazy
    def _search(self) -> NameSearch:
        everyone = [*self.names.people, *self.names.others]
        bots = set(pd.Index(everyone, dtype=object)[named_like_bots(everyone)])
        return NameSearch(self.names.spellings(bots))

    @lazy
    def _files(self) -> NameSearch:
        files = [name for name in self.names.files if self._masked(name) != name]
        return NameSearch({spelling(name): name for name in files})

    @lazy
    def _texts(self) -> dict[str, str]:
        texts = list(dict.fromkeys(self.names.texts))
        shown = dict(zip(texts, numbered_if_repeated(map(self._masked, texts)), strict=True))
        return shown | {text: text for text in self.names.own_words}

    @lazy
    def _real_texts(self) -> dict[str, str]:
        values = {self.text(value): value for value in self.names.label_values}
        values |= {self.hidden(value): value for value in self.names.hidden_values}
        return values | {shown: text for text, shown in self._texts.items()}


def uses_pseudonyms(settings: Settings) -> bool:
    named = (settings.merge_people, settings.merge_activities, settings.merged_labels)
    sets = [*named, settings.similar_pairs, settings.group_names]
    lists = (
        settings.only_people,
        settings.skip_people,
        settings.without,
        settings.keep_apart,
        settings.only_activities,
    )
    names = _flat([*lists, settings.skip_activities, *(one for each in sets for one in each)])
    return bool(PSEUDONYM.search("\n".join([*names, settings.part or ""])))


def rename_in(settings: Settings, person: Rename, text: Rename, label: Rename) -> Settings:
    """With each name of a person, each text and each label's value in the settings renamed."""

    def sets(each: Iterable[Iterable[str]], rename: Rename) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(map(rename, names)) for names in each)

    member = person if settings.kind == "people" else text
    header, colon, value = (settings.part or "").partition(": ")
    return replace(
        settings,
        only_people=tuple(map(person, settings.only_people)),
        skip_people=tuple(map(person, settings.skip_people)),
        keep_apart=tuple(map(person, settings.keep_apart)),
        without=tuple(map(person, settings.without)),
        merge_people=sets(settings.merge_people, person),
        only_activities=tuple(map(text, settings.only_activities)),
        skip_activities=tuple(map(text, settings.skip_activities)),
        merge_activities=sets(settings.merge_activities, text),
        similar_pairs=sets(settings.similar_pairs, text),
        merged_labels=sets(settings.merged_labels, label),
        folder=settings.folder and text(settings.folder),
        part=header + colon + label(value) if colon else settings.part,
        # In order of real name, the members would give their pseudonyms away.
        group_names=tuple(
            (text(name), *sorted(map(member, members))) for name, *members in settings.group_names
        ),
    )


def _flat(sets: Iterable[Sequence[str]], skip: int = 0) -> list[str]:
    return [name for names in sets for name in names[skip:]]
