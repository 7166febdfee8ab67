"""Commit messages and task titles, whose items are texts."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..errors import InputError
from ..pseudonyms import Pseudonyms
from ..read import Table
from ..read.columns import sample_cells
from ..read.texts.columns import TextColumns, guess_text_columns, text_table
from ..read.texts.messages import Messages, read_messages
from ..read.vocabulary import ACTIVITY, MESSAGE
from ..settings import NO_COLUMN, Settings, Stage
from ..texts.corpus import Corpus
from ..texts.items import Texts
from ..texts.masking import mask_authors, text_mask
from .kind import Kind, Overview, Preset
from .people import PEOPLE

if TYPE_CHECKING:
    from ..dataset import Dataset
    from ..report import Section
    from ..result import Result

WEAK_FIT = 30


@dataclass(frozen=True, kw_only=True)
class TextsOverview(Overview):
    texts: int
    distinct: int
    actors: int
    effort: float | None
    first: str | None
    last: str | None

    @property
    def figures(self) -> dict[str, str]:
        return {
            "Texts": f"{self.texts:,}",
            "Distinct": f"{self.distinct:,}",
            "Authors": f"{self.actors:,}",
            "Effort": "Not given" if self.effort is None else f"{self.effort:,.10g}",
            "From": self.first[:10] if self.first else "No times",
            "To": self.last[:10] if self.last else "No times",
        }


def text_columns(dataset: "Dataset", settings: Settings) -> TextColumns:
    table = text_table(dataset.table(settings))
    return dataset.remember(
        Stage.LOG, settings, "text columns", lambda: guess_text_columns(table, settings)
    )


def _messages(dataset: "Dataset", settings: Settings) -> Messages:
    if dataset.labels is not None:
        raise InputError(
            "Texts take their known labels from a column, not a file.", setting="label"
        )
    plain = dataset.shown(replace(settings, pseudonyms=False))
    messages = read_messages(text_table(dataset.table(settings)), plain)
    return mask_authors(messages, dataset.pseudonyms(settings)) if settings.pseudonyms else messages


def _corpus(dataset: "Dataset", settings: Settings) -> Corpus:
    return dataset.remember(
        Stage.LOG, settings, "corpus", lambda: Corpus.of(_messages(dataset, settings))
    )


def _items(dataset: "Dataset", settings: Settings) -> Texts:
    corpus = _corpus(dataset, settings)
    return Texts.of(corpus, text_mask(dataset.pseudonyms(settings)) if settings.pseudonyms else str)


def _overview(dataset: "Dataset", settings: Settings) -> TextsOverview:
    corpus, table = _corpus(dataset, settings), text_table(dataset.table(settings))
    rows, columns = corpus.messages.rows, corpus.messages.columns
    left_out = {
        str(reason): int(n) for reason, n in rows["left_out"].value_counts().items() if reason
    }
    first, last = (
        None if pd.isna(t) else t.isoformat() for t in (rows["time"].min(), rows["time"].max())
    )
    roles = {
        "text": columns.text,
        "actor": columns.actor,
        "time": columns.time,
        "effort": columns.effort,
    }
    return TextsOverview(
        rows_read=len(rows) + sum(table.dropped.values()),
        texts=len(rows) - sum(left_out.values()),
        distinct=len(corpus.copies),
        actors=rows["author"].nunique(),
        effort=float(rows["effort"].sum()) if columns.effort else None,
        first=first,
        last=last,
        dropped={**table.dropped, **left_out},
        columns={role: [header] if header else [] for role, header in roles.items()},
        labels=list(corpus.messages.labels.columns),
        notes=corpus.messages.notes,
    )


def _guesses(dataset: "Dataset", settings: Settings) -> dict[str, Any]:
    columns = text_columns(dataset, settings)
    return {name: NO_COLUMN if header is None else header for name, header in vars(columns).items()}


def as_people(settings: Settings) -> Settings:
    """The default analysis of the people who wrote the texts, without those filtered out."""
    kept = ("encoding", "delimiter", "sheet", "time_format", "pseudonyms", "merge_people", "seed")
    chosen = ("only_people", "skip_people", "group_names")
    same = {name: getattr(settings, name) for name in kept + chosen}
    return Settings(kind=PEOPLE.key, skip_bots=not settings.keep_bots, **same)


def _pseudonyms(dataset: "Dataset", settings: Settings) -> Pseudonyms:
    """Where the file is also a log of the same people, they keep their pseudonyms."""
    authors = sorted(_messages(dataset, settings).rows["author"].dropna().unique())
    with suppress(InputError):
        shared = dataset.pseudonyms(as_people(settings))
        if shared.by_name.keys() >= set(authors):
            return shared
    return Pseudonyms.of_names(
        authors, _messages(dataset, settings).rows["text"].sort_values().tolist()
    )


def _everyone(result: "Result") -> pd.DataFrame:
    from ..texts.topics import Topics

    return Topics.of(result).messages


def _sections(result: "Result") -> list["Section"]:
    from ..texts.report_section import section

    return [section(result)]


def _fits(table: Table) -> float:
    """A list of commits or tasks may pass for an event log too, by a column such as "status"."""
    header = guess_text_columns(text_table(table), Settings()).text
    if header is None or table.texts:
        return 0.5 * bool(header)
    texts = sample_cells(table)[header]
    is_main = MESSAGE.fit(header) > WEAK_FIT and texts.nunique() > len(texts) / 3
    return 2 if is_main and max(map(ACTIVITY.fit, table.cells.columns)) <= WEAK_FIT else 0.5


TEXTS = Kind(
    key=Texts.plural,
    named_by=("text", "effort"),
    fits=_fits,
    items=_items,
    overview=_overview,
    guesses=_guesses,
    pseudonyms=_pseudonyms,
    defaults=lambda *_: ("lsa", "kmedoids"),
    everyone=_everyone,
    sections=_sections,
    study=Preset(
        settings={"distance": "jaccard", "method": "alternating"},
        note="This is the topic post's method: alternating k-medoids, with k by the silhouette. "
        "The post names no distance, so Jaccard on words is ours, as are the cleaning and "
        "the restarts.",
    ),
)
