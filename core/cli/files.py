"""The files that a command reads and writes. It never writes over an input, or half a file."""

import os
import secrets
import shutil
from argparse import Namespace
from collections.abc import Collection, Hashable, Mapping
from pathlib import Path

from ..api import prepare
from ..base.errors import InputError
from ..model.settings import Settings
from ..pipeline.dataset import Dataset
from ..privacy.secret import secret_path
from ..read.files.paths import files_at
from .arguments import OUTPUTS, flag, inputs, options


def load(arguments: Namespace) -> tuple[Dataset, Settings]:
    """Refuses outputs that would do harm, before any work."""
    wanted = {flag(name): path for name in OUTPUTS if (path := vars(arguments).get(name))}
    if wanted:
        _check_distinct(wanted)
        spare_inputs(wanted.values(), arguments)
    for path in wanted.values():
        _check_writable(path, is_folder=arguments.command == "models")
    return prepare(arguments.files, arguments.labels, options(arguments))


def spare_inputs(outputs: Collection[Path], arguments: Namespace) -> None:
    read = {
        _identity(file) for path in (*inputs(arguments), secret_path()) for file in files_at(path)
    }
    for path in outputs:
        if _is_stored(path) and (_identity(path) in read or ".git" in path.resolve().parts):
            raise InputError(f"{path} is one of the input files. Choose another name to write to.")


def write(contents: Mapping[Path, bytes]) -> None:
    """Each file is written beside its place first, so a failure leaves all as they were."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            if path.exists() and not _is_stored(path):
                path.write_bytes(content)
                continue
            place = path.resolve()
            place.parent.mkdir(parents=True, exist_ok=True)
            draft = drafts[place] = place.with_name(f".logkin-{secrets.token_hex(8)}")
            draft.touch()
            if place.exists():
                shutil.copymode(place, draft)
            draft.write_bytes(content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise _cannot_write(path, error.strerror) from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _check_distinct(wanted: Mapping[str, Path]) -> None:
    options_by_file: dict[Hashable, str] = {}
    for option, path in wanted.items():
        other = options_by_file.setdefault(_identity(path), option)
        other = next((o for o, p in wanted.items() if p.resolve() in path.resolve().parents), other)
        if other != option and (_is_stored(path) or not path.exists()):
            raise InputError(
                f"{other} and {option} would both write {path}. Give each its own name."
            )


def _check_writable(path: Path, *, is_folder: bool) -> None:
    nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    if nearest.is_dir() != (is_folder or nearest != path):
        raise _cannot_write(path, f"{nearest} is {'a' if nearest.is_dir() else 'not a'} folder")
    if not os.access(nearest, os.W_OK):
        raise _cannot_write(path, "Permission denied")


def _cannot_write(path: Path, reason: str | None) -> InputError:
    return InputError(f"Cannot write {path}: {reason}. Choose another place.")


def _is_stored(path: Path) -> bool:
    """False for a pipe or a device, such as /dev/stdout, which holds nothing to lose."""
    return path.is_file()


def _identity(path: Path) -> Hashable:
    """The same for every name of one file. Many disks ignore capitals."""
    if not path.exists():
        return str(path.resolve()).casefold()
    status = path.stat()
    return status.st_dev, status.st_ino
