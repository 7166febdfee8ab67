"""What a commit did: its activities, and how many lines it changed."""

import re
from functools import cache

from .commits import Commit
from .file_kinds import KINDS, file_kind, is_lock_file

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
_RENAMED_PART = re.compile(r"(|.*/)\{[^{}]* => ([^{}]*)\}(|/.*)")


class Changes:
    """Remembers the paths of one history, which recur in commit after commit."""

    def __init__(self) -> None:
        self._kind = cache(lambda path: file_kind(_unquoted(path)))
        self._is_lock = cache(lambda path: is_lock_file(_unquoted(_after_rename(path))))

    def activities(self, commit: Commit) -> dict[str, list[str]]:
        """Each with the paths of its files."""
        if commit.merge:
            return {"merge": []}
        statuses = commit.statuses or [
            ("R" if " => " in path else _UNKNOWN, _after_rename(path)) for _, path in commit.counts
        ]
        found: dict[str, list[str]] = {}
        for status, path in statuses:
            found.setdefault(f"{_VERBS[status]} {self._kind(path)}", []).append(_unquoted(path))
        return {done: found[done] for done in sorted(found, key=_RANKS.__getitem__)} or {
            "empty commit": []
        }

    def lines(self, commit: Commit) -> int:
        return sum(lines for lines, path in commit.counts if not self._is_lock(path))


def _after_rename(path: str) -> str:
    """ "src/{old => new}/a.py" is "src/new/a.py"."""
    if " => " not in path:
        return path
    if part := _RENAMED_PART.fullmatch(path):
        return "".join(part.groups())
    return path.rpartition(" => ")[2]


def _unquoted(path: str) -> str:
    path = path.strip()
    if not path.startswith('"'):
        return path.strip('"')
    # Git writes unusual letters as C does, byte by byte.
    escaped = path.strip('"').encode().decode("unicode_escape", "replace")
    return escaped.encode("latin-1", "replace").decode(errors="backslashreplace").replace("\n", " ")
