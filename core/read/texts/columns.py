"""Which column holds the text, and which say who, when and how much effort."""

import pandas as pd

from ...model.messages import TextColumns
from ...model.settings import Settings
from ..columns.guessing import actor_fit, find_column, find_columns, sample_cells
from ..columns.time_columns import best_time_columns
from ..columns.vocabulary import ACTOR, MESSAGE, words
from ..tables.table import Table
from .effort import holds_effort

_EFFORT = (
    "storypoints",
    "storypoint",
    "hours",
    "timespent",
    "effort",
    "duration",
    "durationdecimal",
    "points",
    "lines",
    "estimate",
)
_LABELS = {"type", "kind", "issuetype", "category", "component", "project", "label", "epic"}
_KEYS = ("key", "issuekey", "commit", "sha", "hash", "revision", "number", "#", "id", "ticket")
_MOST_LABEL_VALUES = 40


def text_table(table: Table) -> Table:
    """A history keeps its messages beside its events."""
    return table.texts or table


def guess_text_columns(table: Table, settings: Settings) -> TextColumns:
    sample = {header: cells for header, cells in sample_cells(table).items() if (cells != "").any()}
    squeezed = {header: "".join(words(header)) for header in sample}

    def chosen(setting: str, guesses: list[str]) -> str | None:
        named = getattr(settings, setting)
        return next(iter(guesses), None) if named is None else find_column(table, named, setting)

    prose = [header for header in sample if MESSAGE.fit(header) and _is_prose(sample[header])]
    prose = ["message"] if table.is_history and "message" in sample else prose
    text = chosen("text", sorted(prose, key=MESSAGE.fit, reverse=True))
    people = {h: fit for h in sample if h != text and (fit := actor_fit(h, sample[h]))}
    efforts = [
        h
        for word in _EFFORT
        for h in sample
        if squeezed[h].endswith(word) and holds_effort(sample[h])
    ]
    labels = [
        h
        for h in sample
        if squeezed[h] in _LABELS and 1 < sample[h].nunique() <= _MOST_LABEL_VALUES
    ]
    return TextColumns(
        text=text,
        actor=chosen("actor", sorted(people, key=lambda header: -people[header])),
        time=chosen("time", best_time_columns({h: c for h, c in sample.items() if h != text})),
        effort=chosen("effort", efforts),
        label=tuple(labels)
        if settings.label is None
        else find_columns(table, settings.label, "label"),
    )


def guess_key(table: Table, columns: TextColumns) -> str | None:
    """The export's own id for each row, by which a result can be joined back to it."""
    for key in _KEYS:
        for header in table.cells.columns:
            parts = words(header) or [header.strip()]
            fits = parts[-1] == key and len(parts) <= 2 and not ACTOR.fit(header)
            if fits and header not in vars(columns).values() and table.cells[header].is_unique:
                return header
    return None


def _is_prose(cells: "pd.Series[str]") -> bool:
    return bool(cells[cells != ""].str.contains(r"\S \S|[^ -~]").mean() >= 0.3)
