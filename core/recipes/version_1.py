"""Migrates a recipe of version 1. It takes the log, which salted pseudonyms and ordered groups."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

import numpy as np

from ..clustering.sweep import run_sweep
from ..dataset import Dataset
from ..distances import find_distance
from ..errors import InputError
from ..kinds.people import event_log, people_of
from ..kinds.texts import as_people, corpus_of
from ..privacy.pseudonyms import rename_in, uses_pseudonyms
from ..privacy.search import PSEUDONYM, SYMBOLS
from ..settings import NameSets, Settings

_LABELS_OF_PEOPLE = re.compile(
    r"manager|lead|supervisor|boss|mentor|reports|mail|owner|^(full.?)?name$", re.IGNORECASE
)


def upgrade(settings: Settings, fingerprints: NameSets, dataset: Dataset) -> Settings:
    """`fingerprints` pairs a digest of each named group's members with its name."""
    named = replace(settings, group_names=tuple((name,) for *_, name in fingerprints))
    if uses_pseudonyms(named):
        named = _with_real_names(replace(named, kind=dataset.kind(named).key), dataset)
    if not fingerprints:
        return named
    members = _members_by_fingerprint(replace(named, group_names=(), pseudonyms=False), dataset)
    entries = zip(fingerprints, named.group_names, strict=True)
    return replace(
        named, group_names=tuple((name, *members.get(key, ())) for (key, *_), (name,) in entries)
    )


def _members_by_fingerprint(settings: Settings, dataset: Dataset) -> dict[str, list[str]]:
    settings = dataset.decided(settings)
    items = dataset.items(settings)
    if settings.kind == "people":
        events = people_of(dataset, settings).facts["events"].tolist()
        order = sorted(range(len(events)), key=lambda item: (-events[item], items.ids[item]))
        items = items.subset(np.array(order))
    space = find_distance(items, settings.distance).space(items, settings)
    return {
        sha256((groups == group).tobytes()).hexdigest()[:12]: [
            items.ids[item] for item in np.flatnonzero(groups == group)
        ]
        for k, groups in run_sweep(space, settings.for_sweep).partitions.items()
        for group in range(k)
    }


def _with_real_names(settings: Settings, dataset: Dataset) -> Settings:
    whole, names, activities = settings.as_written, {}, tuple[str, ...]()
    if settings.kind == "texts":
        rows = corpus_of(dataset, whole).messages.rows
        names = _names(sorted(rows["author"].dropna().unique()), sorted(rows["text"]))
        with suppress(InputError):
            names |= _names_in_log(dataset, as_people(whole))
    elif settings.kind == "people":
        names, activities = _names_in_log(dataset, whole), event_log(dataset, whole).activities
    # Inside an activity, a name could be in other capitals.
    spellings = {a.lower(): a for a in activities} | {a: a for a in activities}

    def real(text: str) -> str:
        named = PSEUDONYM.sub(lambda found: names.get(found[0], found[0]), text)
        return (
            text if named == text else spellings.get(named) or spellings.get(named.lower(), named)
        )

    def person(name: str) -> str:
        # Eight characters stood for a name that was typed, and is not in the log.
        return name.replace("-", " ") if re.fullmatch(r"person-\w{8}", name) else real(name)

    return rename_in(settings, person, real, real)


def _names_in_log(dataset: Dataset, settings: Settings) -> dict[str, str]:
    log = event_log(dataset, settings)
    labels = log.labels.filter(regex=_LABELS_OF_PEOPLE)  # type: ignore[arg-type]
    others = sorted({name for _, label in labels.items() for name in label.dropna()})
    times = 0 if log.instant is None else int(log.instant.view(np.int64).sum())
    return _names([*log.actors, *others], (log.actors, log.events_per_actor.tolist(), times))


def _names(names: Iterable[str], data: object) -> dict[str, str]:
    """By pseudonym, the real name."""
    salt, found = sha256(repr(data).encode()).digest(), dict[str, str]()
    for name in dict.fromkeys(names):
        digest = sha256(salt + name.encode()).digest()
        code = "person-" + "".join(SYMBOLS[byte % len(SYMBOLS)] for byte in digest)
        found[next(code[:end] for end in range(11, len(code)) if code[:end] not in found)] = name
    return found
