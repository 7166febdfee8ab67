"""The verdict: gathering its evidence in the background, and showing it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape

import streamlit as st

from core.distances import find_distance
from core.errors import InputError
from core.evidence.verdict import checks, verdict_words
from core.figures import curves
from core.result import Result
from core.settings import Stage

from . import charts, text
from .workspace import Analysis, Workspace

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
    job = workspace.jobs.run("verdict", _key(analysis), lambda: dataset.evidence(settings))
    # The page itself reports data that cannot be grouped.
    with st.session_state.pop(PROGRESS_PLACE, st.sidebar), suppress(InputError):
        if job.value():
            workspace.jobs.cancel("verdict")
            st.rerun()


def _key(analysis: Analysis) -> object:
    return analysis.dataset, analysis.settings.for_sweep.key(Stage.SWEEP)


def _wanted(workspace: Workspace, analysis: Analysis) -> bool:
    """Tree distances are mined again for each of 35 resamples, so they wait to be asked."""
    distance = find_distance(analysis.dataset.items(analysis.settings), analysis.settings.distance)
    return not distance.needs_trees or workspace.view.get("check") == _key(analysis)


def headline(workspace: Workspace, analysis: Analysis, result: Result) -> None:
    words = verdict_words(result)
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
    findings.html(
        "".join(
            f'<p class="lk-check {"lk-yes" if check.passed else "lk-no"}">'
            f"<b>{escape(check.question)} <span>{'Yes' if check.passed else 'No'}</span></b><br>"
            f"{escape(check.finding)}</p>"
            for check in checks(result.evidence, result.k)
        )
    )
    with curve:
        charts.show(curves.stability_curve(result, result.evidence), "stability")
    text.quiet(
        "Groups are clear when all four answers are yes. The members table gives "
        "each one's confidence and runner-up group."
    )
