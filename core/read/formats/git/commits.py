"""Splits the text of a `git log` into commits."""

import re
from dataclasses import dataclass, field

from ....base.progress import report
from .command import save_again

_COMMIT_LINE = re.compile(r"commit ([0-9a-f]{7,64})((?: [0-9a-f]{7,64})*)(?: \((.*)\))?\s*")
_STATUS = re.compile(r"(?::\d{6} \d{6} [0-9a-f.]+ [0-9a-f.]+ )?([ACDMRT])\d*\t(?:([^\t]+)\t)?(.+)")
_COUNTS = re.compile(r"(\d{1,12}|-)\t(\d{1,12}|-)\t(.+)")
_UNUSED = re.compile(
    r"::\d{6} |(Commit|CommitDate|gpg): |Notes( \(.*\))?:"
    r"| \S.* \| | \d+ files? changed| (create|delete|mode|rename|copy|rewrite) "
)
_COAUTHOR = re.compile(r" +co-authored-by: *([^<>]*<[^<>]*>)", re.IGNORECASE)
# The two forms that Code Maat asks for.
_ONE_LINE_HEADER = re.compile(
    r"--(?P<id>[0-9a-f]{7,64})--(?P<day>\d{4}-\d\d-\d\d)--(?P<who>.+)"
    r"|\[(?P<id2>[0-9a-f]{7,64})\] (?P<who2>.+?) (?P<day2>\d{4}-\d\d-\d\d) ?(?P<text>.*)"
)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


@dataclass(slots=True)
class Commit:
    id: str
    line: int
    parents: list[str]
    """Empty if the log does not list them."""
    ends_shallow_clone: bool
    merge: bool = False
    author: str | None = None
    """As "name <address>"."""
    date: str | None = None
    message: str = ""
    """Its first line."""
    coauthors: tuple[str, ...] = ()
    statuses: list[tuple[str, str | None, str]] = field(default_factory=list)
    """Per file: git's letter for the change, the path before it if that differs, and the path."""
    counts: list[tuple[int, str]] = field(default_factory=list)
    """Per file, the lines added or deleted and the path, which is "old => new" for a rename."""


def split_commits(text: str, name: str) -> list[Commit]:
    """The commits in the order of the file. A line that is not understood is an error."""
    lines = _lines(text)
    commits: list[Commit] = []
    commit = None
    for number, line in enumerate(lines, start=1):
        if not line or (commit and line[0] not in "c-[" and _add_line(commit, line)):
            continue
        if start := _COMMIT_LINE.fullmatch(line):
            parents = start[2].split()
            grafted = "grafted" in (start[3] or "").split(", ")
            commit = Commit(start[1], number, parents, grafted and not parents)
            commits.append(commit)
            if len(commits) % 4096 == 0:
                report(f"Reading {name}", number / len(lines))
        elif head := _ONE_LINE_HEADER.fullmatch(line):
            commit = Commit(
                head["id"] or head["id2"], number, [], False, message=head["text"] or ""
            )
            commit.author = head["who"] or head["who2"]
            commit.date = f"{head['day'] or head['day2']} 00:00:00 +0000"
            commits.append(commit)
        elif not (commit and _add_line(commit, line)) and not line.isspace():
            raise save_again(
                f"{name} is a git log in a form that logkin cannot read: "
                f"line {number} is {line[:60]!r}."
            )
    _require_whole(commits, name)
    return commits


def _lines(text: str) -> list[str]:
    # Only the file's own line end counts: a message may hold a CR or a form feed.
    text = _COLOUR.sub("", text) if "\x1b" in text else text
    return text.replace("\r\n", "\n").split("\n" if "\n" in text else "\r")


def _add_line(commit: Commit, line: str) -> bool:
    """Whether the line is understood."""
    if commit.date is None:
        return _add_header(commit, line)
    if line.startswith("    "):
        commit.message = commit.message or line.strip()
        if line[4:5] in "Cc" and (helper := _COAUTHOR.match(line)):
            commit.coauthors += (helper[1],)
    elif status := _STATUS.fullmatch(line):
        commit.statuses.append((status[1], status[2], status[3]))
    elif counts := _COUNTS.fullmatch(line):
        added, deleted, path = counts.groups()
        commit.counts.append((0 if "-" in (added, deleted) else int(added) + int(deleted), path))
    else:
        return _UNUSED.match(line) is not None
    return True


def _add_header(commit: Commit, line: str) -> bool:
    key, _, value = line.partition(":")
    if key == "Author" and commit.author is None:
        commit.author = value.strip()
    elif key in ("Date", "AuthorDate"):
        commit.date = value.strip()
    elif key == "Merge":
        commit.merge = True
    else:
        return key == "gpg"
    return True


def _require_whole(commits: list[Commit], name: str) -> None:
    lists_twice = any(c.statuses for c in commits) and any(c.counts for c in commits)
    for commit in commits:
        if commit.author is None or commit.date is None:
            lack = "its author or date"
        elif lists_twice and len(commit.statuses) != len(commit.counts) and not commit.merge:
            lack = "some of its files"
        else:
            continue
        raise save_again(
            f"{name} is cut off or damaged: the commit on line {commit.line} lacks {lack}."
        )
