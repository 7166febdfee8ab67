"""Texts as they were read: commit messages, or the titles of tasks."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from ..base.memo import lazy
from .files import Files


@dataclass(frozen=True, kw_only=True)
class TextColumns:
    text: str | None
    actor: str | None
    time: str | None
    effort: str | None
    label: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Messages:
    rows: pd.DataFrame
    """A row per text: `row`, its number in the input; `text`, its first line; `subject`, that
    without a prefix used as a label; `author`, `time`, `effort` and the export's `key`, missing
    if unknown; `files`, a line each; `purpose`, its kind of work; and `left_out`, the reason why it
    forms no topic, or ""."""
    labels: pd.DataFrame
    columns: TextColumns
    dropped: Mapping[str, int]
    """Rows of the input that are not in `rows`, by reason."""
    notes: tuple[str, ...]

    @lazy
    def files(self) -> Files:
        return Files.of(self.rows["files"])
