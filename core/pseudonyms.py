"""Replaces people's names in a log, so that nothing made from it can show them."""

import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from .people.eventlog import EventLog
from .settings import Settings
from .words import numbered_if_repeated

# No vowels, so that no pseudonym spells a word or a name.
SYMBOLS = "23456789bcdfghjkmnpqrstvwxz"
PSEUDONYM = re.compile(rf"person-[{SYMBOLS}]{{4,}}")
NAMES_A_PERSON = re.compile(
    r"manager|lead|supervisor|boss|mentor|reports|mail|owner|^(full.?)?name$", re.I
)
YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "0", "1"}
QUOTED = re.compile(r"""(?<!\w)('[^']*'|"[^"]*")""")


@dataclass(frozen=True, eq=False)
class Pseudonyms:
    by_name: dict[str, str]
    salt: bytes

    @classmethod
    def of(cls, log: EventLog) -> "Pseudonyms":
        times = 0 if log.instant is None else int(log.instant.view(np.int64).sum())
        names = [*log.actors, *_people_in_labels(log.labels)]
        return cls.of_names(names, (log.actors, log.events_per_actor.tolist(), times))

    @classmethod
    def of_names(cls, names: Iterable[str], data: object) -> "Pseudonyms":
        """Salted with the data: the same on every run, but a staff list cannot undo them."""
        salt = hashlib.sha256(repr(data).encode()).digest()
        by_name: dict[str, str] = {}
        taken = set()
        for name in dict.fromkeys(names):
            code = _code(salt, name)
            short = next(
                code[:length] for length in range(4, len(code)) if code[:length] not in taken
            )
            taken.add(short)
            by_name[name] = f"person-{short}"
        return cls(by_name, salt)

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        """Numbers and initials are not sought in other text, where they mean other things."""
        return {
            name.lower(): pseudonym
            for name, pseudonym in self.by_name.items()
            if len(name) > 2 and any(map(str.isalpha, name))
        }

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        names = sorted(self._by_folded_name, key=len, reverse=True)
        either = "|".join([PSEUDONYM.pattern, *map(re.escape, names)])
        return re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", re.IGNORECASE)

    def of_person(self, name: str) -> str:
        """Also for a name that is not in the log, such as one typed for a merge."""
        if name in self.by_name or PSEUDONYM.fullmatch(name):
            return self.by_name.get(name, name)
        return f"person-{_code(self.salt, name)[:8]}"

    def mask(self, text: str) -> str:
        """`text` with every name in it replaced."""
        return self._pattern.sub(
            lambda name: self._by_folded_name.get(name[0].lower(), name[0]), text
        )

    def mask_quoted(self, sentence: str) -> str:
        """For logkin's own sentences, whose words must survive a colleague called Per or Will."""
        return QUOTED.sub(
            lambda quote: self._mask_value(quote[0][1:-1]).join(quote[0][0] * 2), sentence
        )

    def _mask_value(self, text: str) -> str:
        return self.by_name.get(text) or self.mask(text)

    def unmask(self, text: str) -> str:
        by_pseudonym = {pseudonym: name for name, pseudonym in self.by_name.items()}
        return PSEUDONYM.sub(lambda found: by_pseudonym.get(found[0], found[0]), text)

    def mask_log(self, log: EventLog) -> EventLog:
        """The order of people and activities is kept, so the groups are the same."""
        actors = tuple(map(self.of_person, log.actors))
        labels = log.labels.set_axis(list(actors))
        for column in labels:
            mask = self._mask_value if _holds_people(labels[column]) else self.mask
            labels[column] = labels[column].map(
                {v: mask(v) for v in labels[column].dropna().unique()}
            )
        return replace(
            log,
            actors=actors,
            activities=tuple(numbered_if_repeated(map(self.mask, log.activities))),
            labels=labels,
            session_names=pd.Index(np.arange(1, len(log.owner) + 1)).astype(str),
            notes=tuple(map(self.mask_quoted, log.notes)),
        )

    def mask_settings(self, settings: Settings) -> Settings:
        masked = _map_filters(settings, self.of_person, self.mask)
        return replace(
            masked, group_names=tuple((key, self.mask(name)) for key, name in settings.group_names)
        )

    def unmask_settings(self, settings: Settings) -> Settings:
        return _map_filters(settings, self.unmask, self.unmask)


def _code(salt: bytes, name: str) -> str:
    digest = hashlib.sha256(salt + name.encode()).digest()
    return "".join(SYMBOLS[byte % len(SYMBOLS)] for byte in digest)


def uses_pseudonyms(settings: Settings) -> bool:
    return _map_filters(settings, *[lambda text: PSEUDONYM.sub("?", text)] * 2) != settings


def _map_filters(
    settings: Settings, person: Callable[[str], str], activity: Callable[[str], str]
) -> Settings:
    return replace(
        settings,
        only_people=tuple(map(person, settings.only_people)),
        skip_people=tuple(map(person, settings.skip_people)),
        only_activities=tuple(map(activity, settings.only_activities)),
        skip_activities=tuple(map(activity, settings.skip_activities)),
        merge_people=tuple(tuple(map(person, names)) for names in settings.merge_people),
        merge_activities=tuple(tuple(map(activity, names)) for names in settings.merge_activities),
        merged_labels=tuple(tuple(map(activity, values)) for values in settings.merged_labels),
    )


def _holds_people(label: "pd.Series[str]") -> bool:
    """A label such as "manager" names people who need not be in the log, unless it is yes or no."""
    return (
        bool(NAMES_A_PERSON.search(str(label.name)))
        and not {v.lower() for v in label.dropna()} <= YES_OR_NO
    )


def _people_in_labels(labels: pd.DataFrame) -> list[str]:
    return sorted(
        {name for _, label in labels.items() if _holds_people(label) for name in label.dropna()}
    )
