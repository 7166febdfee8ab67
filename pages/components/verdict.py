"""The verdict: gathering its evidence in the background, and showing it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import streamlit as st

from core.base.errors import InputError
from core.findings.groups import curves
from core.findings.groups.finding import evidence
from core.kinds.registry import find_distance
from core.model.finding import flattened
from core.model.settings import Stage
from core.pipeline.result import Result
from pages.state.analysis import Analysis
from pages.state.workspace import Workspace

from . import answers, charts, text
from .waiting import later

PROGRESS_PLACE = "verdict-progress"


@contextmanager
def checking(workspace: Workspace) -> Iterator[None]:
    """Around a page: once it is drawn, gather missing evidence, and draw it again with that."""
    analysis = workspace.loaded
    had_evidence = analysis and analysis.dataset.ready_evidence(analysis.settings)
    st.session_state.pop(PROGRESS_PLACE, None)
    yield
    if not analysis or had_evidence:
        return
    if not _wanted(workspace, analysis):
        workspace.jobs.cancel("verdict")
        return
    dataset, settings = analysis.dataset, analysis.settings
    # The page itself reports data that cannot be grouped.
    with st.session_state.pop(PROGRESS_PLACE, st.sidebar), suppress(InputError):
        if later("verdict", _key(analysis), lambda: dataset.evidence(settings)):
            workspace.jobs.cancel("verdict")
            st.rerun()


def _key(analysis: Analysis) -> object:
    return analysis.dataset, analysis.dataset.for_sweep(analysis.settings).key(Stage.SWEEP)


def _wanted(workspace: Workspace, analysis: Analysis) -> bool:
    """Tree distances are mined again for each of 35 resamples, so they wait to be asked."""
    distance = find_distance(analysis.items, analysis.settings.distance)
    return not distance.needs_trees or workspace.view.get("check") == _key(analysis)


def headline(workspace: Workspace, analysis: Analysis, result: Result) -> None:
    words = result.words
    waiting = not result.evidence and _wanted(workspace, analysis)
    text.headline(words.headline, "Checking whether they are real…" if waiting else words.reason)


def evidence_button(workspace: Workspace, analysis: Analysis, result: Result) -> None:
    if result.evidence:
        if st.button("See the evidence", icon=":material/fact_check:", size="small"):
            _evidence(result)
    elif _wanted(workspace, analysis):
        st.session_state[PROGRESS_PLACE] = st.container(width=230)
    else:
        st.button(
            "Check against chance",
            icon=":material/fact_check:",
            help="Mines every tree 35 more times. You can keep working meanwhile.",
            size="small",
            type="primary",
            on_click=workspace.view.update,
            kwargs={"check": _key(analysis)},
        )


@st.dialog("The evidence", width="large")
def _evidence(result: Result) -> None:
    assert result.evidence
    text.quiet(result.sentence)
    findings, curve = st.columns(2, gap="medium")
    with findings:
        answers.show(flattened(evidence(result)))
    with curve:
        charts.show(curves.stability_curve(result, result.evidence), "stability")
    text.quiet(
        "Groups are clear when all answers are yes. The members table gives "
        "each one's confidence and runner-up group."
    )
