"""The files that a path stands for."""

import re
from itertools import islice
from os import PathLike
from pathlib import Path

from ..errors import InputError
from . import limits
from .archives import in_natural_order, is_clutter
from .git import is_repository, repository_source
from .source import Source

_LOG_FILE = re.compile(
    r"\.(csv|tsv|xes|xlsx?|ods|parquet|jsonl|ndjson|zip|gz)$|[._]log(\.\d+)?$", re.IGNORECASE
)


def sources_at(path: str | PathLike[str]) -> list[Source]:
    """A file, a repository's history, or the files in a folder and its subfolders."""
    path = Path(path)
    if not path.is_dir():
        return [Source.from_path(path)]
    try:
        entries = sorted(entry for entry in path.iterdir() if not is_clutter(entry.name))
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    if entries and not (path / ".git").exists():
        if all((entry / ".git").exists() for entry in entries):
            return [repository_source(entry) for entry in entries]
        # A folder of logs is meant as logs, even when it is kept in a repository.
        if all(_LOG_FILE.search(entry.name) for entry in entries):
            return _folder(path)
    return [repository_source(path)] if is_repository(path) else _folder(path)


def _folder(folder: Path) -> list[Source]:
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    names = list(islice((name for name in paths if not is_clutter(name)), limits.FILES.most + 1))
    limits.FILES.check(len(names), str(folder))
    if not names:
        raise InputError(f"The folder {folder} has no files to read. Choose another.")
    return [Source(name, folder / name) for name in sorted(names, key=in_natural_order)]
