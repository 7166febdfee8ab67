"""Where did the effort go?"""

from collections.abc import Callable

import streamlit as st

from core.figures import effort
from core.texts.topics import Topics
from pages.widgets import charts, grouping, loading, text, topic_panels, workspace
from pages.widgets.work import lazy_tabs, progress

space = workspace.current()
promise = "Load a git history, an export of tasks, or a file of texts to see where the effort went."
analysis = loading.require_data(space, "Topics", promise, "texts")
grouping.sidebar_controls(analysis)
with progress():
    result = analysis.result()
    topics = Topics.of(result)
    known = topics.messages.columns
measure, *others = topics.measures
if others:
    tie = space.viewing("measure", topics.measures)
    measure = st.sidebar.selectbox("Count effort in", topics.measures, **tie)

title, tuner = st.columns([3, 2], gap="medium")
with title, st.container(key="verdict"):
    text.headline(topics.headline(measure), topics.reason)
with tuner:
    grouping.tuner(analysis, result, "topics")


def read(rows: list[int]) -> None:
    space.view["topic"] = topics.summary(measure)["topic"][rows[0]]
    st.session_state["topics"] = "Texts"


left, *right = st.columns(1 + topics.spans_periods)
with left:
    charts.show(effort.effort_by_topic(topics, measure), "by-topic", read)
for place in right:
    with place:
        charts.show(effort.effort_over_time(topics, measure), "over-time")

panels: dict[str, Callable[[], object]] = {
    "Topics": lambda: topic_panels.summary(topics, measure),
    "Texts": lambda: topic_panels.messages(space, analysis, topics, measure),
}
if "author" in known:
    panels["By author"] = lambda: topic_panels.authors(topics, measure)
if analysis.dataset.table(analysis.settings).texts:
    panels["By group of people"] = lambda: topic_panels.groups_of_people(
        space, analysis, topics, measure
    )
lazy_tabs("topics", panels | {"Notes": lambda: text.bullets(result.notes)})
