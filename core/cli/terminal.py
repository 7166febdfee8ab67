"""Writing to the terminal. Results go to standard output, the rest to standard error."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    import pandas as pd

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: object) -> str:
    """Control characters in a log's text must not reach the terminal as commands."""
    return CONTROL.sub(lambda match: repr(match[0])[1:-1], str(text))


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def aligned(rows: Iterable[Sequence[object]]) -> list[str]:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def records(table: "pd.DataFrame") -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = json.loads(table.to_json(orient="records", date_format="iso"))
    return rows


def table_lines(table: "pd.DataFrame") -> list[str]:
    def cell(value: object) -> object:
        return "" if value is None else f"{value:.2f}" if isinstance(value, float) else value

    return aligned([list(table), *([*map(cell, row.values())] for row in records(table))])


@dataclass(frozen=True)
class Output:
    lines: Sequence[str]
    data: dict[str, Any]
    notes: Sequence[str]

    def show(self, *, as_json: bool) -> None:
        for note in self.notes:
            warn(f"note: {note}")
        if as_json:
            print(json.dumps({**self.data, "notes": list(self.notes)}, allow_nan=False))
        else:
            # A pipe on Windows cannot carry every alphabet.
            lines, encoding = "\n".join(map(printable, self.lines)), sys.stdout.encoding or "utf-8"
            print(lines.encode(encoding, "backslashreplace").decode(encoding))
        sys.stdout.flush()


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
