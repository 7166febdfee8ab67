"""Asks git for a repository's history, running nothing that the repository configures."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from ....base.errors import InputError
from ....base.progress import report
from ...sources.source import Source
from .command import GIT_LOG_COMMAND, LOG_OPTIONS

_OVERRIDES = ("--no-pager", "-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}")
_FIXED_OUTPUT = (
    "--no-ext-diff",
    "--no-textconv",
    "--no-color",
    "--no-abbrev-commit",
    "--abbrev=40",  # spares git the search for short unique names
    "--encoding=UTF-8",
    "--diff-algorithm=myers",
    "--ignore-submodules=none",
    "-l1000",
    "-O/dev/null",
)
_ENVIRONMENT = {
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",  # stops a fetch in versions that lack the variable above
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_FLUSH": "0",
    "LC_ALL": "C",
}
_PARTIAL_CLONE = r"^(remote\..*\.promisor|extensions\.partialclone)$"


def repository_source(path: str | PathLike[str]) -> Source:
    """The history of the checked-out branch, for the whole repository that holds `path`."""
    root = repository_root(Path(path))
    if root is None:
        raise InputError(f"{path} is not in a git repository.")
    name = root.name.removesuffix(".git") or str(root)
    task = f"Reading the history of {name}"
    report(task, 0)
    if not _ask(root, "rev-parse", "--verify", "--quiet", "HEAD"):
        raise InputError(f"The repository {root} has no commits on its current branch.")
    total = int(_ask(root, "rev-list", "--count", "HEAD", "--"))
    pieces, done = [], 0
    for piece in _run(root, "log", *_log_options(root), *_FIXED_OUTPUT):
        pieces.append(piece)
        done += piece.count(b"\ncommit ")
        report(task, min(done / total, 1))
    # One old commit in another encoding must not change how all the others are read.
    return Source(name, b"".join(pieces).decode(errors="backslashreplace").encode("utf-8-sig"))


def repository_root(path: Path) -> Path | None:
    """The repository that is at `path` or holds it. Git is not run."""
    # Unlike pathlib, os.path answers False for a folder that may not be read.
    exists, is_folder = os.path.exists, os.path.isdir
    if not is_folder(path):
        return None
    path = path.resolve()
    for folder in (path, *path.parents):
        is_bare = all(exists(folder / part) for part in ("HEAD", "objects", "refs"))
        if exists(folder / ".git") or (is_bare and folder.name != ".git"):
            return folder
    return None


def _log_options(root: Path) -> list[str]:
    if not _ask(root, "config", "--get-regexp", _PARTIAL_CLONE):
        return list(LOG_OPTIONS)
    # A partial clone lacks the contents of old files, which line counts and inexact renames need.
    return [*(option for option in LOG_OPTIONS if option != "--numstat"), "-M100%"]


def _ask(root: Path, *arguments: str) -> bytes:
    """A short answer. Git's exit status 1 means that there is none."""
    return b"".join(_run(root, *arguments, accepted=(0, 1)))


def _run(root: Path, *arguments: str, accepted: tuple[int, ...] = (0,)) -> Iterator[bytes]:
    # Variables such as GIT_DIR would lead to another repository. The user's config stays, as it
    # says whose repositories they trust.
    inherited = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith("GIT_") or key.startswith("GIT_CONFIG_")
    }
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [_git_program(), "-C", root, *_OVERRIDES, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=inherited | _ENVIRONMENT,
        ) as git,
    ):
        assert git.stdout is not None
        try:
            while piece := git.stdout.read(1 << 18):
                yield piece
        except BaseException:
            git.kill()
            raise
        if git.wait() not in accepted:
            errors.seek(0)
            raise _refusal(root, errors.read().decode(errors="replace"))


def _git_program() -> Path:
    # Windows would look in the current folder first, which may be the repository.
    for folder in os.get_exec_path():
        program = Path(folder, "git.exe" if os.name == "nt" else "git")
        if program.is_absolute() and os.access(program, os.X_OK) and program.is_file():
            return program
    raise InputError(
        "Reading a repository needs git, which is not installed here. Install it, or save the "
        f"history on another computer with: {GIT_LOG_COMMAND}"
    )


def _refusal(root: Path, complaint: str) -> InputError:
    if "safe.directory" in complaint:
        return InputError(
            f"Git refuses to read {root} because another user owns it. If you trust it, run: "
            f'git config --global --add safe.directory "{root.as_posix()}"'
        )
    last_line = complaint.strip().rpartition("\n")[2].removeprefix("fatal: ")
    if "promisor" in complaint or "lazy fetch" in complaint:
        return InputError(
            f"{root} is a partial clone that lacks part of its history, and logkin downloads "
            f"nothing. Clone it in full, or save its history with: {GIT_LOG_COMMAND}"
        )
    return InputError(f"Git cannot read {root}: {last_line[:200] or 'it gave no reason'}.")
