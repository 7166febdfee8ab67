"""Who does not fit: automatic accounts, items far from every group, and doubtful labels."""

from functools import partial
from html import escape

import streamlit as st

from core.explain.automatic import automatic_accounts
from core.explain.misfits import CAUTION, check_label, far_from_groups, second_opinions
from core.people.items import People
from core.result import Result
from core.words import listing

from . import grouping, tables, text
from .workspace import Analysis, Workspace

MOST_SENTENCES = 5


def show(workspace: Workspace, analysis: Analysis, result: Result) -> None:
    text.quiet(CAUTION)
    if isinstance(result.items, People):
        with st.container(border=True):
            _automatic(result, result.items)
    with st.container(border=True):
        _far(result)
    with st.container(border=True):
        _labels(workspace, analysis, result)


def _automatic(result: Result, people: People) -> None:
    title = "Likely automatic accounts"
    found = result.sweep.memo.get(("automatic", people.ids), lambda: automatic_accounts(people))
    if found.empty:
        limit = " The log has no times, so some would be missed." * (people.log.local is None)
        text.section(title, f"No account stands out in two ways that suggest a program.{limit}")
        return
    text.section(title, "To group without them, leave them out under Filters on the Data page.")
    if len(found) > MOST_SENTENCES:
        tables.findings(found, "automatic-accounts.csv")
        return
    lines = "".join(
        f"<li><b>{escape(name)}</b>: {escape(reasons)}</li>"
        for name, reasons in zip(found["id"], found["reasons"], strict=True)
    )
    st.html(f'<ul class="lk-notes">{lines}</ul>')


def _far(result: Result) -> None:
    title = "Far from every group" if result.k else "Far from all the others"
    far = far_from_groups(result)
    if far.empty:
        text.section(title, f"No {result.items.noun} is unusually far.")
        return
    about = "Even their closest matches are farther away than is usual. "
    text.section(title, about + "A group's card may not describe these members.")
    tables.findings(far, "far-from-groups.csv")


def _labels(workspace: Workspace, analysis: Analysis, result: Result) -> None:
    title, labels = "Labels that may not fit", result.labels
    if not labels:
        text.section(title, "Add known labels on the Data page to check them.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        heading = st.container()
        label = grouping.known_label(workspace, analysis, labels, width=220)
    check = check_label(result, label)
    with heading:
        nobody = " No label stands out." if check.follows and check.table.empty else ""
        text.section(title, check.summary + nobody)
    if check.table.empty:
        return
    ask = partial(second_opinions, analysis.dataset, result, label)
    key = result.sweep.space, label
    opinions = workspace.jobs.run("opinions", key, lambda: ask(trees=True)).value()
    if opinions is None:
        opinions = ask(trees=False)
    tables.findings(check_label(result, label, opinions).table, "likely-labels.csv")
    text.quiet(f"Distances asked: {listing([f'“{name}”' for name in opinions])}.")
