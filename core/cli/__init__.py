"""The `logkin` command. Only the command that runs imports the libraries that it needs."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

from ..base.errors import InputError
from ..base.progress import listening
from .arguments import flag, parse
from .stderr import ProgressLine, warn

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
        with ProgressLine() as progress, listening(progress):
            from .commands import run

            notes, text = run(arguments)
        for note in notes:
            warn(f"note: {note}")
        # A pipe on Windows cannot carry every alphabet.
        encoding = sys.stdout.encoding or "utf-8"
        print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
    except InputError as error:
        warn(f"logkin: {error}" + (f" (option {flag(error.setting)})" if error.setting else ""))
        return BAD_INPUT
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
