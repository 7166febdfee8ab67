"""Each kind of data under pseudonyms. Nothing that is made from the result can show a name."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from ..base.arrays import Ints
from ..base.words import numbered_if_repeated
from ..model.eventlog import EventLog
from ..model.messages import Messages
from ..model.outcomes import Outcomes
from ..model.settings import Settings
from .pseudonyms import QUOTED, Pseudonyms
from .search import NameSearch, spelling

_WORD = re.compile(r"[^\W\d_]{3}|[^\x00-\u2fff]")


def mask_log(
    log: EventLog, pseudonyms: Pseudonyms, settings: Settings, activities: Sequence[str] = ()
) -> EventLog:
    """`activities` are those of the log, if they are masked already."""
    actors = tuple(map(pseudonyms.person, log.actors))
    names, renumbered = sorted_anew(activities or [*map(pseudonyms.text, log.activities)])
    # A number that ran on from person to person would tell their order by name.
    turn = np.arange(len(log.owner)) - np.searchsorted(log.owner, log.owner)
    return replace(
        log,
        actors=actors,
        activities=names,
        activity=renumbered[log.activity],
        labels=pseudonyms.labels(log.labels).set_axis(list(actors)),
        unowned=log.unowned
        and replace(log.unowned, activity=np.append(renumbered, -1)[log.unowned.activity]),
        labels_then=pseudonyms.labels(log.labels_then),
        area=None if log.area is None else mask_files(log.area, pseudonyms),
        session_names=pd.Index(turn + 1).astype(str),
        notes=pseudonyms.notes(log.notes, settings) + pseudonyms.hidden_note(log.labels.columns),
    )


def mask_outcomes(outcomes: Outcomes, pseudonyms: Pseudonyms, settings: Settings) -> Outcomes:
    """Tokens have no names to mask."""
    modules, renumbered = sorted_anew([*map(pseudonyms.text, outcomes.modules)])
    module = renumbered[outcomes.module]
    order = np.argsort(module, kind="stable")
    attributes = pseudonyms.labels(outcomes.attributes).iloc[np.argsort(renumbered)]
    return replace(
        outcomes,
        similar=np.sort(renumbered[outcomes.similar], axis=1),
        pair_notes=pseudonyms.notes(outcomes.pair_notes, settings, strangers=True),
        modules=modules,
        module=module[order],
        token=outcomes.token[order],
        value=outcomes.value[order],
        attributes=attributes.set_axis(list(modules)),
        notes=pseudonyms.notes(outcomes.notes, settings) + pseudonyms.hidden_note(outcomes.labels),
    )


def mask_messages(messages: Messages, pseudonyms: Pseudonyms, settings: Settings) -> Messages:
    rows = messages.rows
    texts = rows["text"].map(pseudonyms.text)
    authors = rows["author"].map(pseudonyms.person, "ignore")
    keys, files = rows["key"].map(pseudonyms.text, "ignore"), mask_files(rows["files"], pseudonyms)
    return replace(
        messages,
        rows=rows.assign(text=texts, subject=texts, author=authors, key=keys, files=files),
        labels=pseudonyms.labels(messages.labels),
        notes=pseudonyms.notes(messages.notes, settings)
        + pseudonyms.hidden_note(messages.labels.columns),
    )


def mask_files(cells: "pd.Series[str]", pseudonyms: Pseudonyms) -> "pd.Series[str]":
    masked = cache(pseudonyms.text)
    return cells.map(lambda cell: "\n".join(map(masked, str(cell).split("\n"))), "ignore")


def mask_session(name: str, pseudonyms: Pseudonyms) -> str:
    """A date or a short id shows. Anything else may name someone who is in no list."""
    return pseudonyms.hidden(name) if _WORD.search(name) else pseudonyms.text(name)


def mask_error(message: str, files: Sequence[str], safe: Collection[str]) -> str:
    """Data that cannot be read has no list of names, so all that an error quotes is hidden."""

    def quote(found: re.Match[str]) -> str:
        return found[0] if found[0][1:-1] in safe or not _WORD.search(found[0]) else "'…'"

    numbers = {name: f"File {number}" for number, name in enumerate(files, start=1)}
    # A name with no ending, such as a repository's, may be a word of the message.
    search = NameSearch({spelling(name): name for name in files if spelling(name) not in _OURS})
    return search.replace(QUOTED.sub(quote, message), numbers.__getitem__)


_OURS = ("log", "file", "data", "logkin")


def sorted_anew(names: Sequence[str]) -> tuple[tuple[str, ...], Ints]:
    """The names in their own order, and each one's new number. The old order is a clue."""
    numbers, distinct = pd.factorize(pd.Index(numbered_if_repeated(names), dtype="str"), sort=True)
    return tuple(distinct), numbers.astype(np.int32)
