"""Progress and messages, which go to standard error."""

import sys
from typing import Self

from ..base.words import printable


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


class ProgressLine:
    """One line that rewrites itself, shown only on a terminal."""

    def __enter__(self) -> Self:
        return self

    def __call__(self, task: str, share: float) -> None:
        self._write(f"{printable(task)} {share:.0%}")

    def __exit__(self, *_: object) -> None:
        self._write("")

    def _write(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)
