"""The effort per topic, as a section of the report."""

from ..figures import effort
from ..report import Block, Section, Titled
from ..result import Result
from .topics import Topics


def section(result: Result) -> Section:
    topics = Topics.of(result)
    measure = topics.measures[0]
    blocks: list[Block] = [
        effort.effort_by_topic(topics, measure),
        Titled("The topics", topics.summary(measure)),
    ]
    if topics.spans_periods:
        blocks.append(effort.effort_over_time(topics, measure))
    if "author" in topics.messages:
        blocks.append(effort.effort_by(topics, topics.by_author(measure), measure))
    return Section(topics.headline(measure), blocks, topics.reason)
