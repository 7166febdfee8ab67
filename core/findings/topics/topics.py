"""Topics, and the effort that went into each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.memo import lazy
from ...base.periods import into_periods, period_for
from ...base.words import count, group_title
from ...kinds.texts.items import Texts
from ...kinds.texts.kind import LEFT_OUT, NO_TOPIC, TEXTS
from ...kinds.texts.naming import is_leftovers
from ...methods.areas import choose_areas
from ...methods.describing.names import group_signatures, medoid
from ...pipeline.result import Result
from ...read.texts.purposes import OTHER, PURPOSES

UNKNOWN = "(unknown)"
COUNT = "texts"
MOST_PERIODS = 40
BULK, MOST_BULK = 10, 10
WORDS = dict(
    zip(PURPOSES, ("features", "fixes", "tests", "docs", "the build", "tidying", ""), strict=True)
)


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
    def measures(self) -> dict[str, str]:
        """What effort can be counted in, by its setting. The first is the default."""
        column = self.texts.corpus.messages.columns.effort
        if not column or "effort" not in self.messages:
            return {"texts": COUNT}
        capped = {"capped": f"{column}, up to {self.cap:,.10g} each"}
        plain = {"effort": column}
        return (capped | plain if "line" in column.lower() else plain | capped) | {"texts": COUNT}

    @property
    def measure_key(self) -> str:
        chosen = self.result.settings.measure
        return chosen if chosen and chosen in self.measures else next(iter(self.measures))

    @property
    def measure(self) -> str:
        return self.measures[self.measure_key]

    @lazy
    def cap(self) -> float:
        """A round number that nine in ten stay under, so that no bulk change swamps the rest."""
        effort = self.messages["effort"]
        return (
            float(f"{effort[effort > 0].quantile(0.9, 'lower'):.1g}") if (effort > 0).any() else 1.0
        )

    @lazy
    def effort(self) -> "pd.Series[float]":
        if self.measure_key == "texts":
            return pd.Series(1, self.messages.index)
        effort = self.messages["effort"]
        return effort.clip(upper=self.cap) if self.measure_key == "capped" else effort

    def bulk(self) -> pd.DataFrame:
        """The few texts with far more effort than any usual one, the largest first."""
        if "effort" not in self.messages:
            return pd.DataFrame()
        large = self.messages[self.messages["effort"] > BULK * self.cap].nlargest(
            MOST_BULK, "effort"
        )
        share = large["effort"] / self.messages["effort"].sum()
        shown = [name for name in ("text", "effort", "author", "time", "key") if name in large]
        return large[shown].assign(share=share)

    def by_purpose(self, key: "pd.Series[str]", effort: "pd.Series[float]") -> pd.DataFrame:
        """A row per value of `key` and a column per kind of work. Merges and bots are left out."""
        rows = self.messages.loc[key.index]
        own = (rows["topic"] != LEFT_OUT).to_numpy()
        keys = [key.to_numpy()[own], rows["purpose"].to_numpy()[own]]
        table = effort[own].groupby(keys).sum().unstack(fill_value=0)
        kinds = [purpose for purpose in PURPOSES if purpose in table]
        return pd.DataFrame(table[kinds]).rename_axis(str(key.name))

    @lazy
    def purposes(self) -> "pd.Series[float]":
        """The share of the effort in each kind of work."""
        totals = self.by_purpose(pd.Series("", self.messages.index), self.effort).sum()
        return totals / (totals.sum() or 1)

    @lazy
    def by_area(self) -> pd.DataFrame:
        """A commit's effort is parted evenly between its files."""
        files = self.texts.corpus.messages.files
        effort = pd.Series(self.effort.fillna(0).to_numpy()[files.row] * files.parts, files.row)
        names, area = choose_areas(files.paths, files.total(effort.to_numpy()))
        key = pd.Series(np.array(names, object)[area[files.file]], files.row, name="area")
        return _largest_first(self.by_purpose(key, effort).round().astype(int))

    @lazy
    def groups(self) -> dict[str, int]:
        return {name: group for group, name in enumerate(self.result.names[:-1])}

    def summary(self) -> pd.DataFrame:
        """A row per topic, most effort first, then the texts in none. Totals are the input's."""
        effort, topic = self.effort, self.messages["topic"]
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
        last = table.index.isin([NO_TOPIC, LEFT_OUT]) | table.index.map(is_leftovers).to_numpy(bool)
        ordered: pd.DataFrame = pd.concat([table[~last], table[last]])
        return ordered.rename_axis("topic").reset_index()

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
        table = self.effort.groupby(keys).sum(min_count=1).unstack(fill_value=0)
        return table[list(self.summary()["topic"])]

    @property
    def spans_periods(self) -> bool:
        return "time" in self.messages and self.messages["time"].dt.normalize().nunique() > 1

    @property
    def period(self) -> str:
        return period_for(pd.DatetimeIndex(self.messages["time"]), MOST_PERIODS)

    def over_time(self, *, by_purpose: bool = False) -> pd.DataFrame:
        """A row per `period`, idle ones included."""
        period, starts = into_periods(pd.DatetimeIndex(self.messages["time"]), self.period)
        names = np.array([*starts.strftime("%Y-%m-%d"), UNKNOWN])
        key = pd.Series(names[period], name="from")
        table = self.by_purpose(key, self.effort) if by_purpose else self.by(key)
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
        """Kinds of work are surer than topics, and so lead for commits."""
        kinds = self.purposes.drop(OTHER, errors="ignore").nlargest(2)
        if self.texts.corpus.reads_like_commits and kinds.sum() > 0 and len(kinds) == 2:
            (first, second), (most, less) = kinds.index.map(WORDS), kinds
            return f"{most:.0%} of the effort went to {first}, and {less:.0%} to {second}"
        return self._largest or "No topic stands out"

    @lazy
    def _largest(self) -> str:
        top = self.summary().iloc[0]
        if top["topic"] in (NO_TOPIC, LEFT_OUT) or is_leftovers(top["topic"]):
            return ""
        what = "texts are about" if self.measure == COUNT else "effort went to"
        return f"{top['share']:.0%} of the {what} “{top['topic']}”"

    @property
    def reason(self) -> str:
        trust = {
            "clear": "The topics are clear groups.",
            "weak": "The topics beat chance, but shade into each other.",
            "none": "The topics are not clear-cut, so take them as a way to browse.",
            "unchecked": "The topics are not yet checked against chance.",
        }
        topics, texts = count(len(self.groups), "topic"), count(len(self.messages), "text")
        unit = f"Effort is counted in {self.measure}. " * (self.measure != COUNT)
        largest = f" {self._largest}." * (self._largest not in self.headline())
        return f"{unit}There are {topics} in {texts}.{largest} {trust[self.result.verdict]}"


def _largest_first(table: pd.DataFrame) -> pd.DataFrame:
    return table.iloc[np.argsort(-table.sum(axis=1).to_numpy(), kind="stable")]
