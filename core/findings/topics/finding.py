"""Where the effort went."""

from typing import Any

import pandas as pd

from ...model.chart import Chart
from ...model.finding import Block, Finding, Listing, Section
from ...pipeline.result import Result
from . import charts
from .topics import Topics

KINDS = "Kinds of work"


def finding(result: Result) -> Finding:
    topics = Topics(result)
    has_files = bool(topics.texts.corpus.messages.files.paths)
    table = Listing(_summary(topics), file="topic-summary.csv")
    wanted: dict[str, Section | None] = {
        KINDS: (lambda: [_kinds(topics)]) if topics.texts.corpus.reads_like_commits else None,
        "Topics": lambda: [effort(topics), table],
        "By area": (lambda: [charts.effort_by(topics, topics.by_area, by_purpose=True)])
        if has_files
        else None,
        "By author": (lambda: [charts.effort_by(topics, topics.by_author())])
        if "author" in topics.messages
        else None,
        "Bulk changes": (lambda: _bulk(topics)) if len(topics.bulk()) else None,
    }
    sections = {title: section for title, section in wanted.items() if section}

    def data() -> dict[str, Any]:
        areas: Any = topics.by_area.sum(axis=1).reset_index(name="effort") if has_files else []
        kinds = topics.purposes.rename_axis("kind").reset_index(name="share")
        found = {"kinds": kinds, "areas": areas, "bulk": topics.bulk()}
        return {"topics": topics.summary(), "measure": topics.measure, **found}

    def brief() -> list[Block]:
        tables = data()
        areas = [Listing(tables["areas"], most=12)] if has_files else []
        kinds = [Listing(tables["kinds"])] * (KINDS in sections)
        lead = f"{topics.headline()}. {topics.reason}"
        return [lead, *kinds, *areas, table, *_bulk(topics)[1:]]

    return Finding(topics.headline(), topics.reason, sections, result.notes, data, brief)


def _kinds(topics: Topics) -> tuple[Chart, ...]:
    shares = charts.effort_by_purpose(topics)
    return (
        (shares, charts.effort_over_time(topics, by_purpose=True))
        if topics.spans_periods
        else (shares,)
    )


def _bulk(topics: Topics) -> list[Block]:
    capped = " Each counts only up to the cap." * (topics.measure_key == "capped")
    return [
        f"These are over ten times as large as usual.{capped}",
        Listing(topics.bulk(), "Bulk changes", "bulk.csv"),
    ]


def effort(topics: Topics) -> tuple[Chart, ...]:
    by_topic = charts.effort_by_topic(topics)
    return (by_topic, charts.effort_over_time(topics)) if topics.spans_periods else (by_topic,)


def _summary(topics: Topics) -> pd.DataFrame:
    table = topics.summary()
    all_known = "unknown effort" in table and not table["unknown effort"].any()
    return table.drop(columns="unknown effort") if all_known else table
