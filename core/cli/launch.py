"""Starts the dashboard."""

import os
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from ..base.errors import InputError
from .arguments import COMMANDS, flag, inputs, options

APP = Path(__file__).parents[2] / "app.py"
_START_FOLDER = "LOGKIN_START_FOLDER"


def launch(arguments: Namespace, argv: list[str]) -> int:
    """Become Streamlit. The app finds `argv` in `sys.argv`, and loads the files that it names."""
    for path in inputs(arguments):
        if not path.exists():
            raise InputError(f"{path} is neither a file nor a command ({', '.join(COMMANDS)}).")
    if not arguments.files and (unused := options(arguments).keys() - {"pseudonyms"}):
        raise InputError(
            f"{flag(min(unused))} needs a file to apply to. Name one, or leave it out."
        )
    if arguments.labels and not arguments.files:
        raise InputError("--labels needs a log to apply to. Name one, or leave it out.")
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP)]
    if arguments.port:
        command += ["--server.port", str(arguments.port)]
    if arguments.no_browser:
        command += ["--server.headless", "true"]
    command += ["--", *argv]
    # The user's folder may be a stranger's repository. Streamlit, Numba and Python itself all read
    # settings or code from the current folder, so the server and its children run in ours.
    os.environ[_START_FOLDER] = str(Path.cwd())
    if secret := os.environ.get("LOGKIN_SECRET_FILE"):
        os.environ["LOGKIN_SECRET_FILE"] = str(Path(secret).absolute())
    os.chdir(APP.parent)
    if sys.platform != "win32":
        os.execv(sys.executable, command)
    return subprocess.call(command)


def from_start_folder(path: str | Path) -> Path:
    """A path that the user gave the dashboard, which no longer runs where it was started."""
    return Path(os.environ.get(_START_FOLDER, ""), os.path.expanduser(path))  # noqa: PTH111
