"""The panels of the Topics page."""

from collections.abc import Iterator
from functools import partial

import streamlit as st

from core.figures import effort
from core.kinds.texts import as_people
from core.result import Result
from core.texts.topics import Topics
from core.words import count, group_title, listing

from . import charts, text
from .tables import download, findings, search_box
from .workspace import Analysis, Workspace, bound

ALL = ""
"""No topic can have this name."""


def messages(workspace: Workspace, analysis: Analysis, topics: Topics, measure: str) -> None:
    summary = topics.summary(measure).set_index("topic")
    choices = [ALL, *summary.index]
    with st.container(horizontal=True, vertical_alignment="center"):
        topic = st.selectbox(
            "Topic",
            choices,
            format_func=lambda name: name or "All topics",
            label_visibility="collapsed",
            **workspace.viewing("topic", choices),
        )
        query = search_box(workspace, "words", "Search the texts")
        if topic in topics.groups:
            _rename_or_merge(workspace, analysis, topics, topic)
    table = topics.messages.drop(columns=["id", "group"])
    if topic != ALL:
        table = table[table["topic"] == topic].drop(columns="topic")
    if topic in topics.groups:
        text.quiet(
            f"Keywords: {summary['keywords'][topic] or 'none'}. "
            f"Most typical: “{summary['most typical'][topic]}”"
        )
    if query:
        table = table[table["text"].str.contains(query, case=False, regex=False)]
    findings(table)
    download(topics.messages, "topics.csv", f"Download all {count(len(topics.messages), 'text')}")


def _rename_or_merge(workspace: Workspace, analysis: Analysis, topics: Topics, topic: str) -> None:
    def name(names: list[str], new: str) -> None:
        analysis.rename(topics.result, [g for old in names for g in topics.groups[old]], new)
        workspace.view["topic"] = new.strip()

    with st.popover("Rename or merge", icon=":material/edit:"):
        about = "Clear it to get the automatic name back, and to undo a merge."
        st.text_input(
            "Name", max_chars=200, help=about, **bound("topic-name", topic, partial(name, [topic]))
        )
        others = [other for other in topics.groups if other != topic]
        st.selectbox(
            "Merge with",
            others,
            placeholder="Choose a topic",
            **bound("topic-merge", None, lambda other: name([topic, other], topic)),
        )


def summary(topics: Topics, measure: str) -> None:
    table = topics.summary(measure)
    if "unknown effort" in table and not table["unknown effort"].any():
        table = table.drop(columns="unknown effort")
    findings(table, "topic-summary.csv")


def authors(topics: Topics, measure: str) -> None:
    charts.show(effort.effort_by(topics, topics.by_author(measure), measure), "by-author")


def groups_of_people(
    workspace: Workspace, analysis: Analysis, topics: Topics, measure: str
) -> None:
    dataset, settings = analysis.dataset, as_people(analysis.settings)
    people = workspace.jobs.run(
        "authors", (dataset, settings), lambda: dataset.result(settings, check=True)
    ).value()
    if people:
        text.quiet(f"The authors with enough commits, grouped by how they work. {people.sentence}")
        table = topics.by_group_of_people(people, measure)
        charts.show(effort.effort_by(topics, table, measure), "by-group")
        text.bullets(_rosters(people))


def _rosters(people: Result) -> Iterator[str]:
    """The Groups page shows the texts, so nothing else says who is in these groups."""
    for group in range(people.k):
        names = sorted(people.members["id"][people.groups == group])
        yield f"{group_title(group, people.names[group])}: {listing(names, most=8)}"
