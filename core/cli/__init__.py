"""The `logkin` command. Only the command that runs imports the libraries that it needs."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import InputError
from ..progress import listening
from .arguments import flag, parse
from .terminal import ProgressLine, warn

BAD_INPUT = 2
RARELY = 100_000
"""New objects between two searches for garbage."""


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        # Importing the libraries, and leaving, would otherwise search their objects for garbage.
        gc.set_threshold(RARELY)
        atexit.register(gc.freeze)
        # Windows would look in the current folder for the programs that libraries start.
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    argv = list(sys.argv[1:] if argv is None else argv)
    arguments = parse(argv)
    try:
        if arguments.command == "dashboard":
            from .launch import launch

            return launch(arguments, argv)
        command = import_module(f".{arguments.command}", __name__)
        with ProgressLine() as progress, listening(progress):
            output = command.run(arguments)
        output.show(as_json=arguments.json)
    except InputError as error:
        warn(f"logkin: {error}" + (f" (option {flag(error.setting)})" if error.setting else ""))
        return BAD_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
