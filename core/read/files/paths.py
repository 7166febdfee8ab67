"""The files that a path stands for."""

from itertools import islice
from os import PathLike
from pathlib import Path

from ...base.errors import InputError
from ..formats.git import repository_root, repository_source
from ..formats.git.file_kinds import file_kind
from ..sources import limits
from ..sources.archives import in_natural_order, is_clutter
from ..sources.source import Source
from .readers import holds_data


def sources_at(path: str | PathLike[str], *, lines: bool = True) -> list[Source]:
    """A file, a repository's history, or the files in a folder and its subfolders."""
    path = Path(path)
    if not path.is_dir():
        return [Source.from_path(path)]
    if repositories := _repositories(path):
        return [repository_source(root, lines=lines) for root in repositories]
    names = _names_in(path)
    limits.FILES.check(len(names), str(path))
    if not names:
        raise InputError(f"The folder {path} has no files to read. Choose another.")
    return [Source(name, path / name) for name in sorted(names, key=in_natural_order)]


def files_at(path: Path) -> list[Path]:
    """The files that `sources_at` reads. A history comes from git, and so from none."""
    if not path.is_dir():
        return [path]
    return [] if _repositories(path) else [path / name for name in _names_in(path)]


def _repositories(folder: Path) -> list[Path]:
    """Those whose history the folder stands for. One of logs stands for none, wherever it is."""
    root = repository_root(folder)
    if root == folder.resolve():
        return [root]
    try:
        entries = sorted(entry for entry in folder.iterdir() if not is_clutter(entry.name))
    except OSError as error:
        raise InputError(f"{folder} cannot be opened: {error.strerror}.") from error
    if entries and all((entry / ".git").exists() for entry in entries):
        return entries
    return [root] if root and not _holds_logs(folder) else []


def _holds_logs(folder: Path) -> bool:
    """Whether it has as many files of data as of code. A folder of code has a few of data too."""
    names = _names_in(folder)
    code = sum(file_kind(f"a{Path(name).suffix}") == "code" for name in names)
    data = sum(holds_data(Source(name, folder / name)) for name in names if 2 * code <= len(names))
    return data >= max(code, 1)


def _names_in(folder: Path) -> list[str]:
    """Up to one more than the limit."""
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return list(islice((name for name in paths if not is_clutter(name)), limits.FILES.most + 1))
