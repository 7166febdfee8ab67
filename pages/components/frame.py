"""What surrounds every page: the sidebar, and making the changes that were asked for."""

from collections.abc import Callable
from html import escape

import streamlit as st

from core.base.errors import InputError
from core.findings.questions import QUESTIONS
from core.model.finding import Finding
from core.present.report import write_report
from pages.state.analysis import Analysis
from pages.state.places import FIRST
from pages.state.session import current_workspace
from pages.state.workspace import Workspace

from . import charts, downloads, text, verdict
from .binding import bound
from .downloads import download
from .loading import open_page
from .waiting import plain_errors, progress


def around(draw: Callable[[], None], page: str) -> None:
    workspace = current_workspace()
    with progress():
        need = st.session_state["need"] = workspace.settle()
    if wanted := workspace.wanted_page:
        workspace.wanted_page = None
        loaded = workspace.loaded
        first = "work" if loaded and loaded.has_code else "groups"
        open_page(first if wanted == FIRST else wanted)
    _hide_idle_pages(workspace.loaded)
    _sidebar(workspace)
    if need and page != "data":
        _leave_draft(workspace, need)
    with st.container():
        if workspace.refusal:
            text.problem(workspace.refusal)
    if page == "data":
        draw()
        charts.preload()
        return
    with verdict.checking(workspace):
        with plain_errors():
            draw()
        if workspace.loaded:
            _hand_over(workspace.loaded, workspace.findings.get(page))
        with st.sidebar:
            downloads.deliver()


def _hide_idle_pages(loaded: Analysis | None) -> None:
    """The navigation is drawn before the data is read, so a change takes another run."""
    kinds = {None, loaded.kind.key, *loaded.dataset.kinds(loaded.chosen)} if loaded else None
    idle = [question.key for question in QUESTIONS if kinds and question.kind not in kinds]
    if idle != st.session_state.get("idle-pages", []):
        st.session_state["idle-pages"] = idle
        st.rerun()


def _sidebar(workspace: Workspace) -> None:
    if analysis := workspace.loaded:
        name, size = escape(analysis.name), analysis.items.extent
        st.sidebar.html(f'<p class="lk-quiet lk-loaded"><b title="{name}">{name}</b>{size}</p>')
    with st.sidebar.container(horizontal=True, vertical_alignment="center", wrap=False, gap=None):
        st.toggle(
            "Pseudonyms",
            help="Replaces people's names on every page and in every download.",
            width="stretch",
            **bound("pseudonyms", workspace.pseudonyms, workspace.use_pseudonyms),
        )
        st.button(
            "Undo",
            icon=":material/undo:",
            type="tertiary",
            disabled=not (workspace.history or workspace.draft),
            on_click=workspace.undo,
        )


def _leave_draft(workspace: Workspace, need: InputError) -> None:
    """Only the Data page can ask its question."""
    if not workspace.drafts_new_data:
        workspace.discard()
        workspace.refuse(need)
    elif workspace.loaded is None:
        open_page("data")
    else:
        text.question(
            f"This is still {workspace.loaded.name}. The new file waits for your answer on Data."
        )


def _hand_over(analysis: Analysis, finding: Callable[[], Finding] | None) -> None:
    def report() -> bytes:
        # With the verdict, unless that is slow and was not asked for.
        result = analysis.result(check=not analysis.result().distance.needs_trees)
        return write_report(result, [finding()] if finding else []).encode()

    with st.sidebar.container(horizontal=True, gap="xsmall"):
        about = "One page with the verdict, figures and groups. It works offline and prints well."
        download("Report", "logkin-report.html", report, help=about)
        about = "The settings and group names, to repeat this analysis. Load it on the Data page."
        download(
            "Recipe", "logkin-recipe.toml", lambda: analysis.result().recipe().encode(), help=about
        )
