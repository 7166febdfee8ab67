"""What a commit did: its activities, and how many lines it changed."""

import re
from functools import cache

from .commits import Commit
from .file_kinds import KINDS, file_kind, is_written_here

_UNKNOWN = "?"
_VERBS = {
    "A": "add",
    "C": "add",
    "M": "edit",
    "T": "edit",
    _UNKNOWN: "change",
    "R": "rename",
    "D": "delete",
}
_ACTIVITIES = [f"{verb} {kind}" for kind in KINDS for verb in dict.fromkeys(_VERBS.values())]
_RANKS = {activity: rank for rank, activity in enumerate(_ACTIVITIES)}
_RENAMED_PART = re.compile(r"(|.*/)\{([^{}]*) => ([^{}]*)\}(|/.*)")


class Changes:
    """Remembers the paths of one history, which recur in commit after commit."""

    def __init__(self) -> None:
        self._kind = cache(lambda path: file_kind(_unquoted(path)))
        self._counts = cache(lambda path: is_written_here(_unquoted(_from_count(path)[2])))

    def activities(self, commit: Commit) -> dict[str, list[str]]:
        """Each with what happened to its files, as `core.read.rows.files` spells it."""
        if commit.merge:
            return {"merge": []}
        found: dict[str, list[str]] = {}
        for status, old, path in commit.statuses or [_from_count(p) for _, p in commit.counts]:
            change = "\t" * (status in "AC") + _unquoted(path) + "\t" * (status == "D")
            change = f"{_unquoted(old)}\t{change}" if old and status == "R" else change
            found.setdefault(f"{_VERBS[status]} {self._kind(path)}", []).append(change)
        return {done: found[done] for done in sorted(found, key=_RANKS.__getitem__)} or {
            "empty commit": []
        }

    def lines(self, commit: Commit) -> int:
        return sum(lines for lines, path in commit.counts if self._counts(path))


def _from_count(path: str) -> tuple[str, str | None, str]:
    """A status from the path of a line count, where a rename is "src/{old => new}/a.py"."""
    if " => " not in path:
        return _UNKNOWN, None, path
    if part := _RENAMED_PART.fullmatch(path):
        old, new = (
            f"{part[1]}{part[side]}{part[4]}".replace("//", "/").lstrip("/") for side in (2, 3)
        )
        return "R", old, new
    old, _, new = path.rpartition(" => ")
    return "R", old, new


def _unquoted(path: str) -> str:
    path = path.strip()
    if not path.startswith('"'):
        return path.strip('"')
    # Git writes unusual letters as C does, byte by byte.
    escaped = path.strip('"').encode().decode("unicode_escape", "replace")
    return (
        escaped.encode("latin-1", "replace")
        .decode(errors="backslashreplace")
        .translate({9: " ", 10: " "})
    )
