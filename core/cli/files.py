"""The files that a command reads and writes."""

from argparse import Namespace
from pathlib import Path

from ..api import prepare
from ..dataset import Dataset
from ..errors import InputError
from ..settings import Settings
from .arguments import options


def load(arguments: Namespace) -> tuple[Dataset, Settings]:
    return prepare(arguments.files, arguments.labels, options(arguments))


def write(path: Path, content: bytes, arguments: Namespace) -> None:
    others = [vars(arguments).get(name) for name in ("labels", "unknown", "similar")]
    inputs = filter(None, [*arguments.files, *others])
    if path.exists() and any(map(path.samefile, inputs)):
        raise InputError(f"{path} is one of the input files. Choose another name to write to.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
