"""Starts the dashboard."""

import os
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

from ..errors import InputError
from .arguments import COMMANDS

APP = Path(__file__).parents[2] / "app.py"


def launch(arguments: Namespace, argv: list[str]) -> int:
    """Become Streamlit. The app finds `argv` in `sys.argv`, and loads the files that it names."""
    for path in filter(None, [*arguments.files, arguments.labels, vars(arguments).get("similar")]):
        if not path.exists():
            raise InputError(f"{path} is neither a file nor a command ({', '.join(COMMANDS)}).")
    # -P keeps the user's folder off the import path.
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP)]
    if arguments.port:
        command += ["--server.port", str(arguments.port)]
    if arguments.no_browser:
        command += ["--server.headless", "true"]
    command += ["--", *argv]
    if sys.platform != "win32":
        os.execv(sys.executable, command)
    return subprocess.call(command)
