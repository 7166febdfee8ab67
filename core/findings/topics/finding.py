"""Where the effort went."""

import pandas as pd

from ...model.chart import Chart
from ...model.finding import Finding, Listing, Section
from ...pipeline.result import Result
from . import charts
from .topics import Topics


def finding(result: Result) -> Finding:
    topics = Topics(result)
    sections: dict[str, Section] = {
        "Effort": lambda: [effort(topics)],
        "Topics": lambda: [Listing(_summary(topics), file="topic-summary.csv")],
    }
    if "author" in topics.messages:
        sections["By author"] = lambda: [charts.effort_by(topics, topics.by_author())]
    return Finding(
        topics.headline(),
        topics.reason,
        sections,
        result.notes,
        lambda: {"topics": topics.summary(), "measure": topics.measure},
        lambda: [f"{topics.headline()}. {topics.reason}", *sections["Topics"]()],
    )


def effort(topics: Topics) -> tuple[Chart, ...]:
    by_topic = charts.effort_by_topic(topics)
    return (by_topic, charts.effort_over_time(topics)) if topics.spans_periods else (by_topic,)


def _summary(topics: Topics) -> pd.DataFrame:
    table = topics.summary()
    all_known = "unknown effort" in table and not table["unknown effort"].any()
    return table.drop(columns="unknown effort") if all_known else table
