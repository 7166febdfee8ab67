"""Asks git for a repository's history, running nothing that the repository configures."""

import codecs
import os
import re
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from pathlib import Path

from ....base.errors import InputError
from ....base.progress import report
from ...sources.source import Source
from .command import GIT_LOG_COMMAND, GIT_OPTIONS, LOG_OPTIONS

_OVERRIDES = ("--no-pager", "-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}")
_FIXED_OUTPUT = (
    "--no-ext-diff",
    "--no-textconv",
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
_BATCH = 1_500
_COAUTHOR = re.compile(rb"(\n    [Cc]o-[Aa]uthored-[Bb]y: *)([^<>\n]{1,200}<[^<>\n]{1,200}>)")
_PARTIAL_CLONE = r"^(remote\..*\.promisor|extensions\.partialclone)$"


def repository_source(path: str | PathLike[str], *, lines: bool = True) -> Source:
    """The history of the checked-out branch, for the whole repository that holds `path`.

    Counting `lines` takes most of git's time, and only the effort of texts needs them.
    """
    root = repository_root(Path(path))
    if root is None:
        raise InputError(f"{path} is not in a git repository.")
    name = root.name.removesuffix(".git") or str(root)
    task = f"Reading the history of {name}"
    report(task, 0)
    if not _ask(root, "rev-parse", "--verify", "--quiet", "HEAD"):
        raise InputError(f"The repository {root} has no commits on its current branch.")
    commits = _ask(root, "rev-list", "HEAD", "--").split()
    # A sparse, bare or unchecked-out clone has its .mailmap only in the history.
    stored = "HEAD:.mailmap"
    usable = not (root / ".mailmap").exists() and _ask(
        root, "cat-file", "-t", stored, accepted=(0, 128)
    )
    git = (*GIT_OPTIONS, "-c", f"mailmap.blob={stored if usable else ''}")
    plain = [option for option in LOG_OPTIONS if option != "--numstat"]
    # Line counts and inexact renames need the contents of old files, which a clone may lack.
    attempts = [LOG_OPTIONS if lines else plain, [*plain, "-M100%"]]
    for options in attempts[bool(_ask(root, "config", "--get-regexp", _PARTIAL_CLONE)) :]:
        try:
            history = _log(root, (*git, "log", *options, *_FIXED_OUTPUT), commits, task)
            break
        except InputError:
            if options is attempts[-1]:
                raise
    history = _with_mapped_coauthors(root, git, history)
    return Source(name, codecs.BOM_UTF8 + history)


def _log(root: Path, command: Sequence[str], commits: list[bytes], task: str) -> bytes:
    """Git compares files on one core, so several run side by side."""

    def part(start: int) -> bytes:
        wanted = b"\n".join(commits[start : start + _BATCH]) + b"\n"
        return _ask(root, *command, "--no-walk=unsorted", "--stdin", given=wanted, accepted=(0,))

    starts, pieces = range(0, len(commits), _BATCH), []
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
    try:
        for piece in pool.map(part, starts):
            pieces.append(piece)
            report(task, len(pieces) / len(starts))
    finally:
        pool.shutdown(cancel_futures=True)
    return b"\n".join(pieces)


def _with_mapped_coauthors(root: Path, git: Sequence[str], history: bytes) -> bytes:
    """Git applies .mailmap to authors only."""
    if not (written := sorted({found[2] for found in _COAUTHOR.finditer(history)})):
        return history
    given = b"\n".join(written) + b"\n"
    mapped = _ask(root, *git, "check-mailmap", "--stdin", given=given, accepted=(0, 128))
    names = dict(zip(written, mapped.split(b"\n"), strict=False))
    return _COAUTHOR.sub(lambda found: found[1] + (names.get(found[2]) or found[2]), history)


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


def _ask(
    root: Path, *arguments: str, given: bytes = b"", accepted: tuple[int, ...] = (0, 1)
) -> bytes:
    """Git's exit status 1 means that there is no answer."""
    # Variables such as GIT_DIR would lead to another repository. The user's config stays, as it
    # says whose repositories they trust.
    inherited = {
        key: value
        for key, value in os.environ.items()
        if not key.startswith("GIT_") or key.startswith("GIT_CONFIG_")
    }
    command: list[str | Path] = [_git_program(), "-C", root, *_OVERRIDES, *arguments]
    git = subprocess.run(command, input=given, capture_output=True, env=inherited | _ENVIRONMENT)
    if git.returncode not in accepted:
        raise _refusal(root, git.stderr.decode(errors="replace"))
    return git.stdout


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
