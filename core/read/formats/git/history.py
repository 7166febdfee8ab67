"""Reads the output of `git log` as a table, with a row per activity per commit."""

import codecs
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa

from ....base.errors import InputError
from ....base.words import count
from ....model.settings import Settings
from ...sources.encoding import as_utf8
from ...sources.source import Source
from ...tables.table import CO_AUTHOR, TEXT, Table, name_lines, text_frame
from .changes import Changes
from .command import save_again
from .commits import Commit, split_commits
from .dates import iso_time

COLUMNS = ("author", "activity", "time", "commit", "email", "repository", "files", "credit")

# This takes in --graph and --oneline too, so that they are refused with the command to use.
_OPENING = re.compile(
    rb"""
    (\*\ )?commit\ [0-9a-f]{7,64}\b.*\s+([|\\ ]*(Merge:|Author:|gpg:|tree\ ))
    | (--[0-9a-f]{7,64}--|\[[0-9a-f]{7,64}\]\ .+?\ )\d{4}-\d\d-\d\d[-\ \n]
    | ((\*\ )?(?=\d*[a-f])[0-9a-f]{7,40}\ [^\n,;\t|]*\n)((\*\ )?[0-9a-f]{7,40}\ .*\n){2}
    """,
    re.VERBOSE,
)
_COLOUR = re.compile(rb"\x1b\[[\d;]*m")


def is_git_log(head: bytes) -> bool:
    # Without byte-order marks and UTF-16's zeros, the opening is the same in every encoding.
    opening = _COLOUR.sub(b"", head.replace(b"\0", b"")).replace(b"\r", b"\n")
    return bool(_OPENING.match(opening.replace(b"\n\n", b"\n").lstrip(b"\xef\xbb\xbf\xff\xfe \n")))


def read_git_log(source: Source, settings: Settings) -> Table:
    name = source.name
    # A repository's history comes marked as UTF-8, whatever encoding is named for other files.
    notes: list[str] = []
    if source.head().startswith(codecs.BOM_UTF8):
        # One old commit in another encoding must not change how all the others are read.
        text = source.content().decode("utf-8-sig", "backslashreplace")
    else:
        data, notes = as_utf8(source, settings.encoding, keep_lone_cr=True)
        text = data.decode()
    listed = split_commits(text, name)
    distinct = list({commit.id: commit for commit in listed}.values())
    commits = [commit for commit in distinct if not commit.ends_shallow_clone]
    _require_files(commits, distinct, name)
    if _newest_first(commits):
        commits.reverse()

    times, in_utc = zip(*(iso_time(commit.date or "") for commit in commits), strict=True)
    if times.count("") > len(times) / 2:
        example = commits[times.index("")]
        raise save_again(
            f"The dates in {name} lack a time or a time zone, or are in an unknown form, "
            f"such as {(example.date or '')[:60]!r} in the commit on line {example.line}."
        )
    dropped = {
        "repeated commit": len(listed) - len(distinct),
        "end of a shallow clone": len(distinct) - len(commits),
    }
    notes += [
        f"Read {count(len(commits), 'commit')} from the git history of {name}.",
        *_history_notes(name, listed, distinct),
        *_form_notes(name, commits),
    ]
    if moved := sorted(c.line for c, moved in zip(commits, in_utc, strict=True) if moved):
        notes.append(
            f"Used UTC for {count(len(moved), 'commit')} with an impossible time zone "
            f"({name_lines(moved)} of {name})."
        )
    return _table(name, commits, times, notes, {why: n for why, n in dropped.items() if n})


def _require_files(commits: list[Commit], with_shallow: list[Commit], name: str) -> None:
    if with_shallow and not commits:
        raise InputError(
            f"{name} is a shallow clone with no history. Fetch it with: git fetch --unshallow"
        )
    if not any(commit.statuses or commit.counts for commit in commits):
        raise save_again(f"{name} does not say which files its commits add, edit or delete.")


def _newest_first(commits: list[Commit]) -> bool:
    """True unless the log shows that it was reversed. The order settles ties in time."""
    return len(commits) < 2 or commits[0].id not in commits[1].parents


def _history_notes(name: str, listed: list[Commit], distinct: list[Commit]) -> list[str]:
    notes = []
    if repeats := len(listed) - len(distinct):
        notes.append(f"Left out {count(repeats, 'repeat')} of a commit in {name}.")
    if ends := sum(commit.ends_shallow_clone for commit in distinct):
        notes.append(
            f"{name} is a shallow clone. Left out the {count(ends, 'commit')} at which it ends, "
            "where every file looks new. Fetch the rest with: git fetch --unshallow"
        )
    if {parent for commit in distinct for parent in commit.parents} - {c.id for c in distinct}:
        notes.append(f"{name} holds only part of the history: it was limited or is cut off.")
    return notes


def _form_notes(name: str, commits: list[Commit]) -> list[str]:
    if not any(commit.statuses for commit in commits):
        return [f"{name} does not tell adding, editing and deleting apart: each is a 'change'."]
    return []


def _table(
    name: str,
    commits: list[Commit],
    times: Sequence[str],
    notes: list[str],
    dropped: Mapping[str, int],
) -> Table:
    changes = Changes()
    activities = [changes.activities(commit) for commit in commits]
    has_counts = any(commit.counts for commit in commits)
    split = cache(_name_and_email)
    files = [["\n".join(own) for own in done.values()] for done in activities]
    per_commit = _frame(
        author=[split(commit.author or "")[0] for commit in commits],
        time=times,
        commit=[commit.id for commit in commits],
        email=[split(commit.author or "")[1] for commit in commits],
        message=[commit.message for commit in commits],
        lines=[str(changes.lines(c)) if has_counts and not c.merge else "" for c in commits],
        merge=["yes" if commit.merge else "no" for commit in commits],
        files=["\n".join(own) for own in files],
    )
    lines = np.array([commit.line for commit in commits], dtype=np.int64)
    written = per_commit[
        ["message", "author", "time", "lines", "merge", "commit", "email", "files"]
    ]
    uncounted = (
        f"{name} has no line counts. A clone that lacks old files has none, and there a file that "
        "is renamed and edited at once counts as deleted and added."
    )
    texts = Table(name, written, lines, (uncounted,) * (not has_counts), is_history=True)
    events = [
        (number, *person, credit, activity, paths)
        for number, commit in enumerate(commits)
        for person, credit in _credits(commit, split).items()
        for activity, paths in zip(activities[number], files[number], strict=True)
    ]
    rows, author, email, credit, activity, paths = zip(*events, strict=True)
    cells = _frame(author=author, activity=activity, email=email, files=paths, credit=credit)
    cells = cells.join(per_commit[["time", "commit"]].take(rows).reset_index(drop=True))
    cells = cells.assign(repository=pd.array([name] * len(cells), dtype="str"))[list(COLUMNS)]
    return Table(name, cells, lines[[*rows]], tuple(notes), dropped, texts=texts, is_history=True)


def _credits(commit: Commit, split: Callable[[str], tuple[str, str]]) -> dict[tuple[str, str], str]:
    """By name and address. Tools that sign as co-authors have an address that takes no mail."""
    found = {split(commit.author or ""): "author"}
    for name, email in map(split, commit.coauthors):
        known = any(name == other or email.lower() == address.lower() for other, address in found)
        if name and not known and not email.lower().startswith(("noreply@", "no-reply@")):
            found[name, email] = CO_AUTHOR
    return found


def _name_and_email(author: str) -> tuple[str, str]:
    name, _, email = author.partition("<")
    email = email.removesuffix(">").strip()
    return name.strip() or email, email


def _frame(**columns: Sequence[str]) -> pd.DataFrame:
    return text_frame(columns, [pa.chunked_array([c], TEXT) for c in columns.values()])
