"""Who does what, what rests on one person, and who hands work to whom?"""

import streamlit as st

from core.base.words import group_title
from core.findings.work import code_map
from core.findings.work import finding as working
from core.findings.work.matrix import TITLE
from core.findings.work.network import graphml
from core.findings.work.work import Work
from core.model.finding import Listing
from core.pipeline.dataset import MIN_ITEMS
from pages.components import answers, grouping, loading, tables, text
from pages.components.binding import bound, viewing
from pages.components.downloads import download, download_table
from pages.components.waiting import later, progress
from pages.state.session import current_workspace

workspace, analysis = current_workspace(), loading.require_data()
if len(analysis.items.ids) < MIN_ITEMS:
    work = Work.within(analysis.dataset, analysis.settings)
else:
    work = Work.of(grouping.with_controls(analysis))
with progress():
    finding = working.finding(work)
if work.groups:
    grouping.title_bar(work.groups, lambda: text.headline(finding.headline, finding.lead))
else:
    text.headline(finding.headline, finding.lead)


def areas() -> None:
    def open_folder(picked: list[str]) -> None:
        if picked[0].endswith("/"):
            workspace.change(folder=picked[0])

    answers.show(finding.sections[code_map.TITLE](), {code_map.TITLE: open_folder})


def matrix() -> None:
    roles = work.roles
    assert roles
    groups = [None, *range(roles.k), *[-1] * bool((roles.groups < 0).any())]
    opened = st.selectbox(
        "Show",
        range(len(groups)),
        format_func=lambda i: (
            "Everyone" if (g := groups[i]) is None else group_title(g, roles.names[g])
        ),
        label_visibility="collapsed",
        width=320,
        **viewing("opened-group", [*range(len(groups))]),
    )

    def open_group(picked: list[int]) -> None:
        workspace.view["opened-group"] = groups.index(picked[0])

    picks = {} if opened else {TITLE: open_group}
    answers.show(working.matrix(work, groups[opened]), picks)


def dependence() -> None:
    *blocks, caution = working.depending(work)
    answers.show(blocks)
    names = work.dependence["name"].tolist()
    tie = viewing("one-work", names)
    name = st.selectbox(
        "Everyone who has done", names, format_func=tables.short_names(names, 60), width=420, **tie
    )
    people = work.people[work.people["name"] == name].drop(columns="name")
    people = people.dropna(axis="columns", how="all").drop(
        columns=["automatic"] * (not people["automatic"].any())
    )
    answers.show([Listing(people), caution])


def away() -> None:
    names = sorted(work.ledger.people)
    st.multiselect(
        "Who is away",
        names,
        format_func=tables.short_names(names),
        placeholder="Choose one or more people",
        width=520,
        **bound("without", work.absent, lambda chosen: workspace.change(without=chosen)),
    )
    answers.show(working.away(work))


def handovers() -> None:
    answers.show(working.between_groups(work))
    if work.handovers.empty:
        return
    names = sorted({*work.handovers["from"], *work.handovers["to"]})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = tables.short_names(names)
        person = st.selectbox(
            "Between people",
            ["", *names],
            format_func=lambda name: shown(name) or "Everyone",
            width=320,
            **viewing("giver", ["", *names]),
        )
        download_table(work.handovers, "handovers.csv", "Network as CSV")
        download(
            "As GraphML",
            "handovers.graphml",
            lambda: graphml(work.handovers, work.group_of),
            type="tertiary",
        )
    answers.show(working.between_people(work, person))


def teams() -> None:
    key = work.groups and (work.groups.sweep, work.groups.evidence, work.groups.cut, work.settings)
    if blocks := later("teams", key, lambda: working.teams(work), patience=0.3):
        answers.show(blocks)
        if work.teams and work.teams is not work.groups:
            st.button("Tune and name the teams on Groups", on_click=open_teams)


def open_teams() -> None:
    grouping.ask(together=True)
    workspace.wanted_page = "groups"


if work.folder:
    above = work.folder.rstrip("/").rpartition("/")[0]
    with st.container(horizontal=True):
        st.button(
            "All areas",
            icon=":material/arrow_back:",
            on_click=workspace.change,
            kwargs={"folder": None},
        )
        if above:
            st.button("One folder up", on_click=workspace.change, kwargs={"folder": above})
panels = {
    code_map.TITLE: areas,
    working.MATRIX: matrix,
    working.DEPENDENCE: dependence,
    working.AWAY: away,
    working.HANDOVERS: handovers,
    working.TEAMS: teams,
}
answers.tabs(
    "work", finding, {title: panels[title] for title in panels if title in finding.sections}
)
