"""The files that a path stands for."""

from itertools import islice
from os import PathLike
from pathlib import Path

from ..errors import InputError
from . import limits
from .archives import in_natural_order, is_clutter
from .source import Source


def sources_at(path: str | PathLike[str]) -> list[Source]:
    """A file, or the files in a folder and its subfolders."""
    path = Path(path)
    if not path.is_dir():
        return [Source.from_path(path)]
    return _folder(path)


def _folder(folder: Path) -> list[Source]:
    paths = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    names = list(islice((name for name in paths if not is_clutter(name)), limits.FILES.most + 1))
    limits.FILES.check(len(names), str(folder))
    if not names:
        raise InputError(f"The folder {folder} has no files to read. Choose another.")
    return [Source(name, folder / name) for name in sorted(names, key=in_natural_order)]
