"""Commit messages and task titles, whose items are texts."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..errors import InputError
from ..privacy.masking import mask_corpus
from ..privacy.names import Names, credited, names_in, with_labels
from ..read import Table
from ..read.columns import sample_cells
from ..read.texts.columns import TextColumns, guess_text_columns, text_table
from ..read.texts.messages import read_messages
from ..read.vocabulary import ACTIVITY, MESSAGE
from ..settings import NO_COLUMN, Settings, Stage
from ..texts.corpus import Corpus
from ..texts.items import Texts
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


def corpus_of(dataset: "Dataset", settings: Settings) -> Corpus:
    settings = dataset.real(replace(settings, kind=Texts.plural))
    if not settings.pseudonyms:
        settings = replace(settings, safe_columns=(), pseudonym_salt=None)

    def read() -> Corpus:
        if dataset.labels is not None:
            message = "Texts take their known labels from a column, not a file."
            raise InputError(message, setting="label")
        if settings.pseudonyms:
            named = corpus_of(dataset, replace(settings, pseudonyms=False))
            return mask_corpus(named, dataset.pseudonyms(settings), settings)
        return Corpus.of(read_messages(text_table(dataset.table(settings)), settings))

    return dataset.remember(Stage.LOG, settings, "corpus", read)


def _overview(dataset: "Dataset", settings: Settings) -> TextsOverview:
    corpus = corpus_of(dataset, settings)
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
        rows_read=len(rows) + sum(corpus.messages.dropped.values()),
        texts=len(rows) - sum(left_out.values()),
        distinct=len(corpus.copies),
        actors=rows["author"].nunique(),
        effort=float(rows["effort"].sum()) if columns.effort else None,
        first=first,
        last=last,
        dropped={**corpus.messages.dropped, **left_out},
        columns={role: [header] if header else [] for role, header in roles.items()},
        labels=list(corpus.messages.labels.columns),
        notes=corpus.messages.notes,
    )


def _guesses(dataset: "Dataset", settings: Settings) -> dict[str, Any]:
    columns = text_columns(dataset, settings)
    return {name: NO_COLUMN if header is None else header for name, header in vars(columns).items()}


def as_people(settings: Settings) -> Settings:
    """The default analysis of the people who wrote the texts, without those filtered out."""
    return replace(settings.for_other_kind, kind=PEOPLE.key, skip_bots=not settings.keep_bots)


def _names(dataset: "Dataset", settings: Settings) -> Names:
    messages, table = corpus_of(dataset, settings).messages, dataset.table(settings)
    texts, safe = sorted(messages.rows["text"].unique()), settings.safe_columns
    names = Names(
        people=sorted(messages.rows["author"].dropna().unique()),
        others=[
            *names_in([table, table.texts], [*safe, messages.columns.text]),
            *credited(texts),
        ],
        texts=texts,
        files=dataset.files(settings),
    )
    return with_labels(names, messages.labels, safe)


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
    items=lambda dataset, settings: Texts.of(corpus_of(dataset, settings)),
    overview=_overview,
    guesses=_guesses,
    names=_names,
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
