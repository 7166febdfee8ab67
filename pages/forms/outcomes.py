"""The Data page's controls for how an outcome table is read, and which pairs are known."""

from dataclasses import replace

import streamlit as st

from core.kinds.modules.kind import MODULES, outcome_columns
from core.read.outcomes.columns import BY_MODULE, BY_TOKEN, LONG
from pages.components.binding import bound, drafting
from pages.state.analysis import Analysis
from pages.state.workspace import Workspace

from .common import columns_box, safe_form, side_file

ROWS = {
    LONG: "One outcome",
    BY_MODULE: "One module (a matrix)",
    BY_TOKEN: "One participant (a matrix)",
}
ID_COLUMNS = 8
"""How many of a matrix's first columns are offered as its ids."""


def columns_form(workspace: Workspace, subject: Analysis) -> None:
    def turn(rows: str) -> None:
        workspace.propose(rows=rows, module=None, token=None, outcome=None, label=None)

    columns = outcome_columns(subject.dataset, subject.chosen)
    names = list(subject.dataset.table(subject.chosen).cells.columns)
    st.selectbox(
        "A row stands for",
        ROWS,
        format_func=ROWS.__getitem__,
        help="A matrix has modules down one side and participants along the other.",
        **bound("rows", columns.rows, turn),
    )
    if columns.rows != LONG:
        # The other headers may be students.
        offered = [] if workspace.pseudonyms else names[:ID_COLUMNS]
        names = list(dict.fromkeys(filter(None, [*columns.module, columns.token, *offered])))
    if columns.rows != BY_TOKEN:
        about = "What to compare, such as a course or a test. Several columns make one name."
        columns_box("Module", "module", columns.module, names, about)
    left, right = st.columns(2, gap="xsmall")
    if columns.rows != BY_MODULE:
        left.selectbox(
            "Participant",
            names,
            help="Who or what takes the modules, such as a student or a build.",
            placeholder="Choose",
            **drafting("token", columns.token),
        )
    if columns.rows == LONG:
        right.selectbox(
            "Outcome",
            names,
            help="A number, a letter grade, or words such as pass and fail.",
            placeholder="Choose",
            **drafting("outcome", columns.outcome),
        )
    st.number_input(
        "Fewest participants in common",
        2,
        help="Two modules are compared only if this many have an outcome in both.",
        **drafting("min_shared", subject.chosen.min_shared),
    )


def labels_form(workspace: Workspace, subject: Analysis) -> None:
    about = "A column of modules, and one for each attribute, such as programme or year."
    title = "A file that describes the modules"
    side_file(workspace, subject, "labels", title, about, label=None, similar_by=())
    outcomes = MODULES.load(subject.dataset, subject.chosen)
    about = "Such as programme. Groups are compared with them."
    columns_box(
        "Attributes that are known labels",
        "label",
        outcomes.labels,
        outcomes.attributes.columns,
        about,
    )
    safe_form(subject)


def pairs_form(workspace: Workspace, subject: Analysis) -> None:
    rule = subject.chosen.similar_by
    attributes = MODULES.load(subject.dataset, replace(subject.chosen, similar_by=())).attributes
    about = (
        "Such as name, programme and year. They must agree on all that you choose. If there are "
        "none, add a file under Data, Labels."
    )
    names = dict.fromkeys([*attributes.columns, *rule])
    columns_box("Modules are similar if they have the same", "similar_by", rule, names, about)
    side_file(
        workspace, subject, "similar", "Or a file of similar pairs", "Two columns of modules."
    )
