"""Placing the people of a second log into the groups."""

import streamlit as st

from core.findings.explain.placing import NEIGHBOURS, place, read_newcomers
from core.kinds.people.kind import PEOPLE
from core.model.settings import Stage
from core.pipeline.result import Result
from pages.components import loading, text
from pages.components.tables import findings
from pages.state.analysis import Analysis


def show(analysis: Analysis, result: Result) -> None:
    settings, members = analysis.settings, PEOPLE.own(result.items)
    placing = loading.second_log(
        "newcomers",
        "Add a second log to see where its people belong. The groups stay as they are.",
        "It is read with the same columns as the first log where it has them.",
        lambda log: place(members, result, read_newcomers(analysis.dataset, settings, log)),
        (members, result.groups.tobytes(), settings.key(Stage.DISTANCES)),
    )
    if placing is None:
        return
    table = placing.table(result.names)
    text.section(placing.sentence)
    same = table["nearest group"].equals(table["placed in"])
    findings(table.drop(columns=["nearest group"] * same), "new-people.csv")
    text.quiet(
        f"The distance is the mean to a group's {NEIGHBOURS} nearest members, by "
        f"“{result.distance.label}”. Someone fits no group if it is over the limit, just beyond "
        "the farthest member with as little data, or if most of their events are activities that "
        "no member does."
    )
    with st.expander("How the second log was read"):
        text.bullets(placing.notes)
