"""Texts as they were read: commit messages, or the titles of tasks."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd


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
    without a prefix used as a label; `author`, `time` and `effort`, missing if unknown; and
    `left_out`, the reason why it forms no topic, or ""."""
    labels: pd.DataFrame
    columns: TextColumns
    dropped: Mapping[str, int]
    """Rows of the input that are not in `rows`, by reason."""
    notes: tuple[str, ...]
