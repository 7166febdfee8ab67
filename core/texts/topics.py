"""Topics, and the effort that went into each. Groups with the same name are one topic."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..explain.cards import medoid
from ..explain.names import group_signatures
from ..result import Result
from ..words import count, group_title, plain_name
from .items import Texts
from .keywords import KEYWORDS

NO_TOPIC, LEFT_OUT = "No topic", "Merges and bots"
UNKNOWN = "(unknown)"
COUNT = "texts"
MOST_PERIODS = 40
PERIOD_DAYS = {"day": 1, "week": 7, "month": 31, "quarter": 92}


@dataclass(frozen=True, eq=False)
class Topics:
    result: Result
    texts: Texts

    @classmethod
    def of(cls, result: Result) -> "Topics":
        assert isinstance(result.items, Texts)
        return cls(result, result.items)

    @cached_property
    def _first_of_name(self) -> Ints:
        """Per group, the first with its name. The last entry is for no group."""
        names = self.result.names[:-1]
        return np.array([*map(names.index, names), -1])

    @cached_property
    def messages(self) -> pd.DataFrame:
        """A row per text, in order: `id`, `group`, `topic`, `text`, and what else is known."""
        rows = self.texts.corpus.messages.rows
        group = self._first_of_name[self.texts.spread(self.result.groups)]
        topic = np.array([*self.result.names[:-1], NO_TOPIC], object)[group]
        table = pd.DataFrame(
            {
                "id": rows["row"].astype(str),
                "group": pd.arrays.IntegerArray(group.astype(np.int64) + 1, group < 0),
                "topic": np.where(rows["left_out"] == "", topic, LEFT_OUT),
                "text": rows["text"],
            }
        )
        return table.join(rows[["author", "time", "effort"]].dropna(axis=1, how="all"))

    @property
    def measures(self) -> list[str]:
        """What effort can be counted in: the effort column, if there is one, and texts."""
        column = self.texts.corpus.messages.columns.effort
        return [*([column] if column and "effort" in self.messages else []), COUNT]

    def _effort(self, measure: str) -> "pd.Series[float]":
        return pd.Series(1, self.messages.index) if measure == COUNT else self.messages["effort"]

    @cached_property
    def groups(self) -> dict[str, list[int]]:
        """By topic, the groups that it is made of."""
        names = self.result.names[:-1]
        return {name: [g for g, other in enumerate(names) if other == name] for name in names}

    def summary(self, measure: str) -> pd.DataFrame:
        """A row per topic, most effort first, then the texts in none. Totals are the input's."""
        effort, topic = self._effort(measure), self.messages["topic"]
        table = pd.DataFrame({COUNT: topic.value_counts()})
        if measure != COUNT:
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

    @cached_property
    def _descriptions(self) -> pd.DataFrame:
        result, rows = self.result, {}
        signatures = group_signatures(self.texts, result.sweep, result.k)
        for name, groups in self.groups.items():
            in_turn = zip_longest(*(signatures[group] for group in groups))
            words = dict.fromkeys(found.trait.label for turn in in_turn for found in turn if found)
            typical = medoid(result.sweep.space, np.flatnonzero(np.isin(result.groups, groups)))
            rows[name] = ", ".join([*words][:KEYWORDS]), self.texts.ids[typical]
        return pd.DataFrame.from_dict(rows, orient="index", columns=["keywords", "most typical"])

    def by(self, key: "pd.Series[str]", measure: str) -> pd.DataFrame:
        """Effort, with a row per value of `key` and a column per topic."""
        keys = [key.fillna(UNKNOWN), self.messages["topic"].rename(None)]
        table = self._effort(measure).groupby(keys).sum(min_count=1).unstack(fill_value=0)
        return table[list(self.summary(measure)["topic"])]

    @property
    def spans_periods(self) -> bool:
        return "time" in self.messages and self.messages["time"].dt.normalize().nunique() > 1

    @property
    def period(self) -> str:
        """The shortest that the times fill at most `MOST_PERIODS` of."""
        days = (self.messages["time"].max() - self.messages["time"].min()).days
        return next((name for name, n in PERIOD_DAYS.items() if days <= n * MOST_PERIODS), "year")

    def over_time(self, measure: str) -> pd.DataFrame:
        """A row per `period`, idle ones included."""
        times, unit = self.messages["time"], self.period[0].upper()
        periods = pd.period_range(times.min(), times.max(), freq=unit).start_time.strftime(
            "%Y-%m-%d"
        )
        table = self.by(times.dt.to_period(unit).dt.start_time.dt.strftime("%Y-%m-%d"), measure)
        return table.reindex(
            [*periods, *table.index.intersection([UNKNOWN])], fill_value=0
        ).rename_axis("from")

    def by_author(self, measure: str) -> pd.DataFrame:
        return _largest_first(self.by(self.messages["author"], measure))

    def by_group_of_people(self, people: Result, measure: str) -> pd.DataFrame:
        names = {
            person: group_title(group, people.names[group])
            for person, group in zip(people.items.ids, people.groups, strict=True)
            if group >= 0
        }
        key = self.messages["author"].map(names).fillna("People in no group")
        return _largest_first(self.by(key.rename("group of people"), measure))

    def headline(self, measure: str) -> str:
        top = self.summary(measure).iloc[0]
        if top["topic"] in (NO_TOPIC, LEFT_OUT):
            return "No topics at these settings"
        what = "texts are about" if measure == COUNT else f"effort ({measure}) went to"
        nameless = top["topic"] == plain_name(self.groups[top["topic"]][0])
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
