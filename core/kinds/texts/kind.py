"""Commit messages and task titles, whose items are texts."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ...base.arrays import Ints
from ...methods.clustering.sweep import Sweep
from ...methods.describing.names import group_signatures
from ...model.messages import TextColumns
from ...model.settings import NO_COLUMN, Settings, Stage
from ...privacy.masking import mask_messages
from ...privacy.names import Names, credited, names_in, with_labels
from ...privacy.pseudonyms import Pseudonyms
from ...read.columns.guessing import sample_cells
from ...read.columns.vocabulary import ACTIVITY, MESSAGE
from ...read.tables.table import Table
from ...read.texts.cleaning import words
from ...read.texts.columns import guess_text_columns, text_table
from ...read.texts.messages import read_messages
from ..inputs import Inputs
from ..kind import Kind, Overview, Preset, headers_by_role
from .corpus import Corpus
from .distances import BETWEEN_TEXTS
from .items import Texts
from .naming import topic_names

NO_TOPIC, LEFT_OUT = "No topic", "Merges and bots"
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


class _Texts(Kind[Corpus, Texts]):
    key = Texts.plural
    named_by = ("text", "effort")
    distances = BETWEEN_TEXTS
    merges_by_name = True
    study = Preset(
        settings={"distance": "jaccard", "method": "alternating"},
        note="This is the topic post's method: alternating k-medoids, with k by the silhouette. "
        "The post names no distance, so Jaccard on words is ours, as are the cleaning and "
        "the restarts.",
    )

    def fits(self, table: Table) -> float:
        """A list of commits or tasks may pass for an event log too, by a column such as status."""
        header = guess_text_columns(text_table(table), Settings()).text
        if header is None or table.texts:
            return 0.5 * bool(header)
        texts = sample_cells(table)[header]
        is_main = MESSAGE.fit(header) > WEAK_FIT and texts.nunique() > len(texts) / 3
        return 2 if is_main and max(map(ACTIVITY.fit, table.cells.columns)) <= WEAK_FIT else 0.5

    def read(self, inputs: Inputs, settings: Settings) -> Corpus:
        return Corpus.of(read_messages(inputs.table(settings), settings))

    def names(self, inputs: Inputs, settings: Settings) -> Names:
        messages, table = self.load(inputs, settings).messages, inputs.table(settings)
        texts, safe = sorted(messages.rows["text"].unique()), settings.safe_columns
        others = names_in([table, table.texts], [*safe, messages.columns.text])
        names = Names(
            people=sorted(messages.rows["author"].dropna().unique()),
            others=[*others, *credited(texts)],
            texts=texts,
            files=inputs.files(settings),
        )
        return with_labels(names, messages.labels, safe)

    def mask(self, data: Corpus, pseudonyms: Pseudonyms, settings: Settings) -> Corpus:
        """Distances still see the real words, so the topics are the same."""
        messages = mask_messages(data.messages, pseudonyms, settings)
        # A keyword may show if some text still does.
        left = {word for text in messages.rows["text"].unique() for word in words(text)}
        shown = [word if word in left else pseudonyms.hidden(word) for word in data.vocabulary]
        return replace(data, messages=messages, shown_words=tuple(shown))

    def items_in(self, data: Corpus, settings: Settings) -> Texts:
        return Texts.of(data)

    def overview(self, inputs: Inputs, settings: Settings) -> TextsOverview:
        corpus = self.load(inputs, settings)
        messages, rows = corpus.messages, corpus.messages.rows
        left_out = {str(why): int(n) for why, n in rows["left_out"].value_counts().items() if why}
        first, last = (
            None if pd.isna(t) else t.isoformat() for t in (rows["time"].min(), rows["time"].max())
        )
        return TextsOverview(
            rows_read=len(rows) + sum(messages.dropped.values()),
            texts=len(rows) - sum(left_out.values()),
            distinct=len(corpus.copies),
            actors=rows["author"].nunique(),
            effort=float(rows["effort"].sum()) if messages.columns.effort else None,
            first=first,
            last=last,
            dropped={**messages.dropped, **left_out},
            columns=headers_by_role(self.guesses(inputs, settings)),
            labels=list(messages.labels.columns),
            notes=messages.notes,
        )

    def guesses(self, inputs: Inputs, settings: Settings) -> dict[str, Any]:
        columns = vars(text_columns(inputs, settings))
        return {role: NO_COLUMN if header is None else header for role, header in columns.items()}

    def defaults(self, inputs: Inputs, settings: Settings) -> tuple[str, str]:
        return "purpose", "kmedoids"

    def group_names(self, items: Texts, sweep: Sweep, groups: Ints) -> list[str]:
        return topic_names(items, group_signatures(items, sweep, groups), groups)

    def roster(self, everyone: pd.DataFrame) -> pd.DataFrame:
        """The topics, since the texts may be thousands."""
        texts = everyone.groupby(["group", "topic"], dropna=False)["text"]
        return texts.agg(texts="size", example="first").reset_index()

    def everyone(self, items: Texts, members: pd.DataFrame) -> pd.DataFrame:
        """A row per text, in order: `id`, `group`, `topic`, `text`, and what else is known."""
        rows = items.corpus.messages.rows
        group = pd.Series(items.spread(members["group"].fillna(0).to_numpy(int) - 1) + 1)
        names = members.dropna(subset="group").groupby("group")["name"].first()
        table = {
            "id": rows["row"].astype(str),
            "group": group.astype("Int64").where(group > 0),
            "topic": group.map(names).fillna(NO_TOPIC).where(rows["left_out"] == "", LEFT_OUT),
            "text": rows["text"],
        }
        return pd.DataFrame(table).join(
            rows[["key", "author", "time", "effort", "purpose"]].dropna(axis=1, how="all")
        )


TEXTS = _Texts()


def text_columns(inputs: Inputs, settings: Settings) -> TextColumns:
    table = text_table(inputs.table(settings))
    return inputs.remember(
        Stage.LOG, settings, "text columns", lambda: guess_text_columns(table, settings)
    )


def as_people(settings: Settings) -> Settings:
    """The default analysis of the people who wrote the texts, without those filtered out."""
    return replace(settings.for_other_kind, kind="people", skip_bots=not settings.keep_bots)
