"""Migrates a recipe of version 1. It takes the log, which salted pseudonyms and ordered groups."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256

import numpy as np

from ...base.errors import InputError
from ...kinds.people.kind import PEOPLE
from ...kinds.registry import find_distance
from ...kinds.texts.corpus import Corpus
from ...kinds.texts.items import Texts
from ...kinds.texts.kind import TEXTS, as_people, text_columns
from ...methods.clustering.sweep import run_sweep
from ...model.settings import NO_COLUMN, NameSets, Settings
from ...privacy.pseudonyms import rename_in, uses_pseudonyms
from ...privacy.search import PSEUDONYM, SYMBOLS
from ..dataset import Dataset

_LABELS_OF_PEOPLE = re.compile(
    r"manager|lead|supervisor|boss|mentor|reports|mail|owner|^(full.?)?name$", re.IGNORECASE
)
_MERGE = (
    r"\s*merged? (pull request|pr \d|(remote[- ](tracking )?)?branch|tag|commit|in \S+ \(pull"
    r"|\S+ into )"
)


def as_read_then(settings: Settings, dataset: Dataset) -> Settings:
    """A history's authors were taken as written, and effort had no cap."""
    kind = dataset.kind(settings).key
    settings = replace(settings, measure="effort") if kind == "texts" else settings
    if kind == "modules" or not dataset.table(settings).is_history:
        return settings
    if kind == "people":
        settings = replace(settings, skip_coauthors=True, keep_bots=not settings.skip_bots)
    return replace(settings, keep_aliases=True)


def upgrade(settings: Settings, fingerprints: NameSets, dataset: Dataset) -> Settings:
    """`fingerprints` pairs a digest of each named group's members with its name."""
    named = replace(settings, group_names=tuple((name,) for *_, name in fingerprints))
    if uses_pseudonyms(named):
        named = _with_real_names(replace(named, kind=dataset.kind(named).key), dataset)
    if named.kind == "texts":
        named = _without_idle_filters(named, dataset)
    if not fingerprints:
        return named
    members = _members_by_fingerprint(replace(named, group_names=(), pseudonyms=False), dataset)
    entries = zip(fingerprints, named.group_names, strict=True)
    return replace(
        named, group_names=tuple((name, *members.get(key, ())) for (key, *_), (name,) in entries)
    )


def _members_by_fingerprint(settings: Settings, dataset: Dataset) -> dict[str, list[str]]:
    settings = dataset.decided(settings)
    items = (
        _texts_as_then(settings, dataset) if settings.kind == "texts" else dataset.items(settings)
    )
    if settings.kind == "people":
        events = PEOPLE.items(dataset, settings).facts["events"].tolist()
        order = sorted(range(len(events)), key=lambda item: (-events[item], items.ids[item]))
        items = items.subset(np.array(order))
    space = find_distance(items, settings.distance).space(items, settings)
    return {
        sha256((groups == group).tobytes()).hexdigest()[:12]: [
            items.ids[item] for item in np.flatnonzero(groups == group)
        ]
        for k, groups in run_sweep(
            space, replace(settings, max_k=max(settings.max_k or 0, settings.k or 0) or None)
        ).partitions.items()
        for group in range(k)
    }


def _without_idle_filters(settings: Settings, dataset: Dataset) -> Settings:
    """Filters did nothing to texts, so a recipe can have some that its file has no column for."""
    columns = text_columns(dataset, settings)
    if columns.time is None:
        settings = replace(settings, since=None, until=None)
    if columns.actor is None:
        settings = replace(
            settings, only_people=(), skip_people=(), merge_people=(), skip_bots=False
        )
    return settings


def _texts_as_then(settings: Settings, dataset: Dataset) -> Texts:
    """With no filters, and the rules of version 1 for merges and for a total."""
    whole = replace(settings.unfiltered, skip_bots=False)
    messages = TEXTS.load(dataset, replace(whole, effort=NO_COLUMN)).messages
    rows = messages.rows.copy()
    is_merge = rows["text"].str.match(_MERGE, case=False) & (not settings.keep_merges)
    rows.loc[is_merge & (rows["left_out"] == ""), "left_out"] = "merges"
    is_total = TEXTS.load(dataset, whole).messages.rows["row"].iloc[-1] < len(rows)
    if is_total and len(rows["text"].iloc[-1].split()) <= 2:
        rows.loc[len(rows) - 1, "subject"] = ""
    return Texts.of(Corpus.of(replace(messages, rows=rows)))


def _with_real_names(settings: Settings, dataset: Dataset) -> Settings:
    whole, names, activities = settings.as_written, {}, tuple[str, ...]()
    if settings.kind == "texts":
        rows = TEXTS.load(dataset, whole).messages.rows
        names = _names(sorted(rows["author"].dropna().unique()), sorted(rows["text"]))
        with suppress(InputError):
            names |= _names_in_log(dataset, as_people(whole))
    elif settings.kind == "people":
        names, activities = _names_in_log(dataset, whole), PEOPLE.load(dataset, whole).activities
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
    log = PEOPLE.load(dataset, replace(settings, skip_coauthors=True))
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
