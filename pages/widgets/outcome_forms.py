"""The Data page's controls for how an outcome table is read, and which pairs are known."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.kinds.modules import columns_of, outcomes_of
from core.read import Source
from core.read.outcomes.columns import BY_MODULE, BY_TOKEN, LONG

from .loading import settle_draft, uploader
from .reading import safe_form
from .text import problem
from .workspace import Analysis, Workspace, bound

ROWS = {
    LONG: "One outcome",
    BY_MODULE: "One module (a matrix)",
    BY_TOKEN: "One participant (a matrix)",
}
ID_COLUMNS = 8
"""How many of a matrix's first columns are offered as its ids."""


def _propose(workspace: Workspace, **changes: Any) -> None:
    """The part that was drawn may not be there after the change."""
    workspace.propose(part=None, **changes)


def _drafting(workspace: Workspace, name: str, value: Any) -> dict[str, Any]:
    return bound(name, value, lambda new: _propose(workspace, **{name: new}))


def columns_form(workspace: Workspace, subject: Analysis) -> None:
    def turn(rows: str) -> None:
        _propose(workspace, rows=rows, module=None, token=None, outcome=None, label=None)

    columns = columns_of(subject.dataset, subject.settings)
    names = list(subject.dataset.table(subject.settings).cells.columns)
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
        st.multiselect(
            "Module",
            names,
            help="What to compare, such as a course or a test. Several columns make one name.",
            placeholder="Choose one or more columns",
            select_all=False,
            **bound(
                "module", [*columns.module], lambda new: _propose(workspace, module=new or None)
            ),
        )
    left, right = st.columns(2, gap="xsmall")
    if columns.rows != BY_MODULE:
        left.selectbox(
            "Participant",
            names,
            help="Who or what takes the modules, such as a student or a build.",
            placeholder="Choose",
            **_drafting(workspace, "token", columns.token),
        )
    if columns.rows == LONG:
        right.selectbox(
            "Outcome",
            names,
            help="A number, a letter grade, or words such as pass and fail.",
            placeholder="Choose",
            **_drafting(workspace, "outcome", columns.outcome),
        )
    st.number_input(
        "Fewest participants in common",
        2,
        help="Two modules are compared only if this many have an outcome in both.",
        **_drafting(workspace, "min_shared", subject.settings.min_shared),
    )


def labels_form(workspace: Workspace, subject: Analysis) -> None:
    def use_file(sources: list[Source] | None) -> None:
        # Labels and rules may name columns of the file that goes.
        fresh: dict[str, Any] = {} if sources else {"similar_by": (), "distance": ""}
        settings = replace(subject.settings, label=None, part=None, k=None, **fresh)
        workspace.attach(subject, settings, labels=sources)

    if subject.dataset.labels is None:
        about = "A column of modules, and one for each attribute, such as programme or year."
        uploader("A file that describes the modules", "labels", use_file, about)
    else:
        st.button(
            "Remove the file of labels", icon=":material/close:", on_click=use_file, args=[None]
        )
    outcomes = outcomes_of(subject.dataset, subject.settings)
    st.multiselect(
        "Attributes that are known labels",
        list(outcomes.attributes.columns),
        help="Such as programme. Groups are compared with them.",
        placeholder="None",
        select_all=False,
        **_drafting(workspace, "label", [*outcomes.labels]),
    )
    safe_form(workspace, subject)


def pairs_form(workspace: Workspace, subject: Analysis) -> None:
    """Each change chooses the distance anew, since only known pairs allow the learned one."""

    def use_file(sources: list[Source] | None) -> None:
        settings = replace(subject.settings, part=None, k=None, distance="")
        workspace.attach(subject, settings, similar=sources)

    dataset, settings = subject.dataset, subject.settings
    attributes = outcomes_of(dataset, replace(settings, similar_by=())).attributes
    st.multiselect(
        "Modules are similar if they have the same",
        list(dict.fromkeys([*attributes.columns, *settings.similar_by])),
        help="Such as name, programme and year. They must agree on all that you choose.",
        placeholder="Choose attributes"
        if len(attributes.columns)
        else "First add a file under Data, Labels",
        select_all=False,
        **bound(
            "similar_by",
            [*settings.similar_by],
            lambda new: _propose(workspace, similar_by=new, distance=""),
        ),
    )
    if dataset.similar is None:
        uploader("Or a file of similar pairs", "similar", use_file, "Two columns of modules.")
    else:
        st.button(
            "Remove the file of pairs", icon=":material/close:", on_click=use_file, args=[None]
        )


def settle_pairs(workspace: Workspace, loaded: Analysis) -> None:
    """Away from the Data page, load what `pairs_form` drafted, or say why not and drop it."""
    draft = workspace.draft
    if draft and draft.dataset.data is loaded.dataset.data and (error := settle_draft(workspace)):
        problem(str(error))
        workspace.discard()
