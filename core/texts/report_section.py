"""The effort per topic, as a section of the report."""

import pandas as pd

from ..figures import effort
from ..figures.chart import Chart
from ..report import Section
from ..result import Result
from .topics import Topics


def section(result: Result) -> Section:
    topics = Topics.of(result)
    measure = topics.measures[0]
    blocks: list[str | Chart | pd.DataFrame] = [
        f"{topics.headline(measure)}. {topics.reason}",
        effort.effort_by_topic(topics, measure),
        topics.summary(measure),
    ]
    if "time" in topics.messages:
        blocks.append(effort.effort_over_time(topics, measure))
    if "author" in topics.messages:
        blocks.append(effort.effort_by(topics, topics.by_author(measure), measure))
    return Section("Where the effort went", blocks)
