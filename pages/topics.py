"""Where did the effort go?"""

from functools import partial

import streamlit as st

from core.base.words import count, group_title, listing
from core.findings.topics import charts as effort
from core.findings.topics.finding import KINDS
from core.findings.topics.finding import finding as find
from core.findings.topics.topics import Topics
from core.kinds.texts.kind import as_people
from pages.components import answers, grouping, loading, tables, text
from pages.components.binding import bound, changing, viewing
from pages.components.downloads import download_table
from pages.components.waiting import later, progress
from pages.state.session import current_workspace

ALL = ""
"""No topic can have this name."""

workspace, analysis = current_workspace(), loading.require_data()
result = grouping.with_controls(analysis)
with progress():
    topics, finding = Topics(result), find(result)
if len(topics.measures) > 1:
    tie = changing("measure", topics.measure_key)
    st.sidebar.selectbox(
        "Count effort in", topics.measures, format_func=topics.measures.__getitem__, **tie
    )
grouping.title_bar(result, lambda: text.headline(finding.headline, finding.lead), "topics")


def read(rows: list[int]) -> None:
    workspace.view["topic"] = topics.summary()["topic"][rows[0]]
    st.session_state["topics"] = "Texts"


def messages() -> None:
    summary = topics.summary().set_index("topic")
    choices = [ALL, *summary.index]
    with st.container(horizontal=True, vertical_alignment="center"):
        topic = st.selectbox(
            "Topic",
            choices,
            format_func=lambda name: name or "All topics",
            label_visibility="collapsed",
            **viewing("topic", choices),
        )
        query = tables.search_box("words", "Search the texts")
        if topic in topics.groups:
            rename_or_merge(topic)
    table = topics.messages.drop(columns=["id", "group", "key"], errors="ignore")
    if topic != ALL:
        table = table[table["topic"] == topic].drop(columns="topic")
    if topic in topics.groups:
        keywords, typical = summary["keywords"][topic], summary["most typical"][topic]
        text.quiet(f"Keywords: {keywords or 'none'}. Most typical: “{typical}”")
    if query:
        table = table[table["text"].str.contains(query, case=False, regex=False)]
    tables.findings(table)
    download_table(
        topics.messages, "topics.csv", f"Download all {count(len(topics.messages), 'text')}"
    )


def rename_or_merge(topic: str) -> None:
    def name(old: list[str], new: str) -> None:
        grouping.rename(result, [topics.groups[one] for one in old], new)
        workspace.view["topic"] = new.strip()

    with st.popover("Rename or merge", icon=":material/edit:"):
        about = "Clear it to get the automatic name back, and to undo a merge."
        st.text_input(
            "Name", max_chars=200, help=about, **bound("topic-name", topic, partial(name, [topic]))
        )
        others = [other for other in topics.groups if other != topic]
        tie = bound("topic-merge", None, lambda other: name([topic, other], topic))
        st.selectbox("Merge with", others, placeholder="Choose a topic", **tie)


def groups_of_people() -> None:
    dataset, settings = analysis.dataset, as_people(analysis.settings)
    if people := later(
        "authors", (dataset, settings), lambda: dataset.result(settings, check=True)
    ):
        text.quiet(f"The authors with enough commits, grouped by how they work. {people.sentence}")
        answers.show([effort.effort_by(topics, topics.by_group_of_people(people))])
        # The Groups page shows the texts, so nothing else says who is in these groups.
        rosters = (
            people.members.sort_values("id").groupby("group")["id"].agg(lambda ids: listing([*ids]))
        )
        text.bullets(f"{group_title(g, people.names[g])}: {ids}" for g, ids in enumerate(rosters))


def by_topic() -> None:
    answers.show(finding.sections["Topics"](), {effort.effort_by_topic(topics).title: read})


if KINDS in finding.sections:
    answers.show(finding.sections[KINDS]())
is_history = analysis.dataset.table(analysis.settings).is_history
panels = {
    "Topics": by_topic,
    KINDS: None,
    "Texts": messages,
    "By group of people": groups_of_people if is_history else None,
}
answers.tabs("topics", finding, panels)
