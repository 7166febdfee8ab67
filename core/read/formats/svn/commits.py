"""Reads `svn log --xml`, with or without `-v`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa

from ....base.errors import InputError
from ....base.words import count
from ....model.settings import Settings
from ...sources import limits
from ...sources.source import Source
from ...tables.table import TEXT, Table, text_frame
from ..safe_xml import SafeXml

_OPENING = re.compile(rb"(?s)(<[?!].*>\s*)?<log>\s*<logentry\b")
_CHANGES = {"A": "add", "M": "edit", "D": "delete", "R": "replace"}
_KINDS = {"file": " file", "dir": " folder"}
_FIELDS = ("author", "date", "msg")


@dataclass
class _Commit:
    line: int
    revision: str
    fields: dict[str, str] = field(default_factory=lambda: dict.fromkeys(_FIELDS, ""))
    activities: dict[str, list[str]] = field(default_factory=dict)
    """Each with what happened to its files, as `core.read.rows.files` spells it."""
    paths: list[tuple[str, dict[str, str]]] = field(default_factory=list)

    def note_changes(self) -> None:
        """A rename is a copy whose source is deleted."""
        gone = {path for path, about in self.paths if about.get("action") == "D"}
        for path, about in self.paths:
            activity, source = _activity(about), about.get("copyfrom-path", "").lstrip("/")
            changes = self.activities.setdefault(activity, [])
            end = "/" * (about.get("kind") == "dir")
            if source in gone:
                changes.append(f"{source}{end}\t{path}{end}")
            elif path in gone:
                changes.append(f"{path}{end}\t")
            elif not end and activity != "edit properties":
                changes.append("\t" * (about.get("action") != "M") + path)


def is_svn_xml(source: Source) -> bool:
    return bool(_OPENING.match(source.opening()))


def read_svn_xml(source: Source, settings: Settings) -> Table:
    """A row per commit and kind of change, however many paths it touches."""
    listed = _read_commits(source, settings)
    # With -g, a revision is listed again inside each commit that merged it.
    commits = list({(c.revision, c.fields["date"]): c for c in listed}.values())
    if not commits:
        raise InputError(f"{source.name} has no commits. Save the output of svn log --xml -v.")
    commits.sort(key=lambda commit: commit.fields["date"])
    notes = [f"{source.name} holds commits only. Its times, and so its days, are in UTC."]
    if not any(commit.activities for commit in commits):
        notes.append("Every activity is 'commit'. Run svn log with -v to get the kinds of change.")
    dropped = {}
    if repeats := len(listed) - len(commits):
        dropped["listed twice"] = repeats
        notes.append(f"Left out {count(repeats, 'repeat')} of merged revisions.")
    events = [(c, activity) for c in commits for activity in sorted(c.activities) or ["commit"]]
    cells = _frame(
        ("user", "activity", "time", "files"),
        [
            (c.fields["author"], done, c.fields["date"], "\n".join(c.activities.get(done, ())))
            for c, done in events
        ],
    )
    texts = _frame(
        ("message", "author", "time", "files", "revision"),
        [
            (
                *(c.fields[name].strip() for name in ("msg", "author", "date")),
                "\n".join(path for _, own in sorted(c.activities.items()) for path in own),
                c.revision,
            )
            for c in commits
        ],
    )
    lines = np.array([commit.line for commit, _ in events])
    written = Table(
        source.name, texts, np.array([commit.line for commit in commits]), is_history=True
    )
    return Table(source.name, cells, lines, tuple(notes), dropped, texts=written, is_history=True)


def _frame(headers: Sequence[str], rows: Sequence[Sequence[str]]) -> pd.DataFrame:
    return text_frame(headers, [pa.chunked_array([c], TEXT) for c in zip(*rows, strict=True)])


def _read_commits(source: Source, settings: Settings) -> list[_Commit]:
    xml = SafeXml(source, settings.encoding)
    commits: list[_Commit] = []
    inside: list[_Commit] = []
    tags: list[str] = []
    text: list[str] = []
    about: dict[str, str] = {}

    def start(tag: str, attributes: dict[str, str]) -> None:
        tags.append(tag)
        text.clear()
        limits.NESTING.check(len(tags), source.name)
        if tag == "logentry":
            inside.append(_Commit(xml.parser.CurrentLineNumber, attributes.get("revision", "")))
            commits.append(inside[-1])
        elif tag == "path" and inside:
            about.clear()
            about.update(attributes)

    def end(tag: str) -> None:
        tags.pop()
        if tag == "logentry":
            inside.pop().note_changes()
        elif tag == "path" and inside:
            inside[-1].paths.append(("".join(text).strip().lstrip("/"), dict(about)))
        elif tag in _FIELDS and inside:
            inside[-1].fields[tag] = "".join(text)

    xml.parser.StartElementHandler = start
    xml.parser.EndElementHandler = end
    xml.parser.CharacterDataHandler = text.append
    xml.parse()
    return commits


def _activity(path: dict[str, str]) -> str:
    action = path.get("action", "")
    if action == "M" and (path.get("text-mods") == "false" or path.get("kind") == "dir"):
        return "edit properties"
    change = "copy" if "copyfrom-path" in path else _CHANGES.get(action, "change")
    return change + _KINDS.get(path.get("kind", ""), "")
