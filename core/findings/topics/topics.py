"""Topics, and the effort that went into each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.memo import lazy
from ...base.periods import into_periods, period_for
from ...base.words import count, group_title, plain_name
from ...kinds.texts.items import Texts
from ...kinds.texts.kind import LEFT_OUT, NO_TOPIC, TEXTS
from ...methods.describing.names import group_signatures, medoid
from ...pipeline.result import Result

UNKNOWN = "(unknown)"
COUNT = "texts"
MOST_PERIODS = 40


@dataclass(frozen=True, eq=False)
class Topics:
    result: Result

    @property
    def texts(self) -> Texts:
        return TEXTS.own(self.result.items)

    @lazy
    def messages(self) -> pd.DataFrame:
        return self.result.everyone

    @property
    def measures(self) -> list[str]:
        """What effort can be counted in: the effort column, if there is one, and texts."""
        column = self.texts.corpus.messages.columns.effort
        return [*([column] if column and "effort" in self.messages else []), COUNT]

    @property
    def measure(self) -> str:
        return COUNT if self.result.settings.count_texts else self.measures[0]

    def _effort(self) -> "pd.Series[float]":
        return (
            pd.Series(1, self.messages.index) if self.measure == COUNT else self.messages["effort"]
        )

    @lazy
    def groups(self) -> dict[str, int]:
        return {name: group for group, name in enumerate(self.result.names[:-1])}

    def summary(self) -> pd.DataFrame:
        """A row per topic, most effort first, then the texts in none. Totals are the input's."""
        effort, topic = self._effort(), self.messages["topic"]
        table = pd.DataFrame({COUNT: topic.value_counts()})
        if self.measure != COUNT:
            table["effort"] = effort.groupby(topic).sum(min_count=1)
            table["unknown effort"] = effort.isna().groupby(topic).sum()
        table["share"] = effort.groupby(topic).sum() / (effort.sum() or 1)
        table = (
            table.join(self._descriptions)
            .sort_index()
            .sort_values("share", ascending=False, kind="stable")
        )
        last = table.index.isin([NO_TOPIC, LEFT_OUT])
        return pd.concat([table[~last], table[last]]).rename_axis("topic").reset_index()

    @lazy
    def _descriptions(self) -> pd.DataFrame:
        result, rows = self.result, {}
        signatures = group_signatures(self.texts, result.sweep, result.groups)
        for name, group in self.groups.items():
            typical = medoid(result.sweep.space, np.flatnonzero(result.groups == group))
            words = ", ".join(found.trait.label for found in signatures[group])
            rows[name] = words, self.texts.ids[typical]
        return pd.DataFrame.from_dict(rows, orient="index", columns=["keywords", "most typical"])

    def by(self, key: "pd.Series[str]") -> pd.DataFrame:
        """Effort, with a row per value of `key` and a column per topic."""
        keys = [key.fillna(UNKNOWN), self.messages["topic"].rename(None)]
        table = self._effort().groupby(keys).sum(min_count=1).unstack(fill_value=0)
        return table[list(self.summary()["topic"])]

    @property
    def spans_periods(self) -> bool:
        return "time" in self.messages and self.messages["time"].dt.normalize().nunique() > 1

    @property
    def period(self) -> str:
        return period_for(pd.DatetimeIndex(self.messages["time"]), MOST_PERIODS)

    def over_time(self) -> pd.DataFrame:
        """A row per `period`, idle ones included."""
        period, starts = into_periods(pd.DatetimeIndex(self.messages["time"]), self.period)
        names = np.array([*starts.strftime("%Y-%m-%d"), UNKNOWN])
        table = self.by(pd.Series(names[period], name="from"))
        return table.reindex(names[: len(starts) + (period < 0).any()], fill_value=0)

    def by_author(self) -> pd.DataFrame:
        return _largest_first(self.by(self.messages["author"]))

    def by_group_of_people(self, people: Result) -> pd.DataFrame:
        names = {
            person: group_title(group, people.names[group])
            for person, group in zip(people.items.ids, people.groups, strict=True)
            if group >= 0
        }
        key = self.messages["author"].map(names).fillna("People in no group")
        return _largest_first(self.by(key.rename("group of people")))

    def headline(self) -> str:
        top = self.summary().iloc[0]
        if top["topic"] in (NO_TOPIC, LEFT_OUT):
            return "No topics at these settings"
        what = "texts are about" if self.measure == COUNT else f"effort ({self.measure}) went to"
        nameless = top["topic"] == plain_name(self.groups[top["topic"]])
        topic = "a mix of things" if nameless else f"“{top['topic']}”"
        return f"{top['share']:.0%} of the {what} {topic}"

    @property
    def reason(self) -> str:
        trust = {
            "clear": "They are clear groups.",
            "weak": "They beat chance, but shade into each other.",
            "none": "They are not clear-cut, so take them as a way to browse.",
            "unchecked": "They are not yet checked against chance.",
        }
        topics, texts = count(len(self.groups), "topic"), count(len(self.messages), "text")
        return f"That is the largest of {topics} in {texts}. {trust[self.result.verdict]}"


def _largest_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.iloc[np.argsort(-table.sum(axis=1).to_numpy(), kind="stable")]
