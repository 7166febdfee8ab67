"""Placing the people of a second log into the groups."""

import streamlit as st

from core.dataset import Dataset
from core.errors import InputError
from core.explain.placing import NEIGHBOURS, Placing, place, read_newcomers
from core.kinds.people import people_of
from core.read import Source
from core.result import Result
from core.settings import Stage

from . import loading, text
from .tables import download, findings
from .workspace import Analysis, Workspace

KEPT, OFFERED, REFUSAL = "newcomers", "newcomers-offered", "newcomers-refusal"


def show(workspace: Workspace, analysis: Analysis, result: Result) -> None:
    def receive(sources: list[Source]) -> None:
        workspace.view.update({OFFERED: Dataset(sources), REFUSAL: None})

    loading.uploader(
        "Add a second log to see where its people belong. The groups stay as they are.",
        "second-log",
        receive,
        "It is read with the same columns as the first log where it has them.",
    )
    # A new file replaces the last one only once its people can be placed.
    if offered := workspace.view.get(OFFERED):
        try:
            if not _placing(workspace, analysis, result, offered):
                return
            workspace.view[KEPT] = offered
        except InputError as error:
            workspace.view[REFUSAL] = loading.refusal(error)
        del workspace.view[OFFERED]
    if refusal := workspace.view.get(REFUSAL):
        text.problem(refusal)
    if second := workspace.view.get(KEPT):
        try:
            if placing := _placing(workspace, analysis, result, second):
                _table(workspace, placing, result)
        except InputError as error:
            text.problem(str(error))


def _placing(
    workspace: Workspace, analysis: Analysis, result: Result, second: Dataset
) -> Placing | None:
    settings = result.settings
    members = people_of(analysis.dataset, settings)
    key = second, members, result.groups.tobytes(), settings.key(Stage.DISTANCES)
    return workspace.jobs.run(
        "newcomers",
        key,
        lambda: place(members, result, read_newcomers(analysis.dataset, settings, second)),
    ).value()


def _table(workspace: Workspace, placing: Placing, result: Result) -> None:
    table = placing.table(result.names)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(placing.sentence, width="stretch")
        download(table, "new-people.csv")
        st.button(
            "Remove",
            icon=":material/close:",
            on_click=lambda: workspace.view.update({KEPT: None, REFUSAL: None}),
        )
    same = table["nearest group"].equals(table["placed in"])
    findings(table.drop(columns=["nearest group"] * same))
    text.quiet(
        f"The distance is the mean to a group's {NEIGHBOURS} nearest members, by "
        f"“{result.distance.label}”. Someone fits no group if it is over the limit, just beyond "
        "the farthest member, or if most of their events are new activities, which no member does."
    )
    with st.expander("How the second log was read"):
        text.bullets(placing.notes)
