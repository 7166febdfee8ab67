"""Getting data in: uploads, the example, and the gate for pages that need data."""

from collections.abc import Callable

import streamlit as st

from core.dataset import Dataset
from core.errors import InputError
from core.examples.team import team_source
from core.read import Source
from core.recipe import read_recipe

from .places import DATA, GROUPS
from .text import headline, problem
from .work import progress
from .workspace import Analysis, Workspace


def uploader(label: str, name: str, receive: Callable[[list[Source]], object], help: str) -> None:
    """Hands over the files and empties itself, so that it never shows a file that is not in use."""
    key = f"{name}-{st.session_state.get('uploads', 0)}"

    def uploaded() -> None:
        if files := st.session_state[key]:
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
            receive([Source(file.name, file.getvalue()) for file in files])

    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=uploaded, help=help)


def log_uploader(workspace: Workspace, label: str) -> None:
    def receive(sources: list[Source]) -> None:
        workspace.offer(Dataset(sources))

    uploader(label, "log", receive, "A row per action, saying who did what and when.")


def recipe_uploader(workspace: Workspace, subject: Analysis) -> None:
    def receive(sources: list[Source]) -> None:
        try:
            workspace.offer(subject.dataset, read_recipe(sources[0]))
        except InputError as error:
            st.session_state["recipe-error"] = str(error)

    uploader(
        "A saved recipe",
        "recipe",
        receive,
        "Applies its columns, filters, settings and group names to this data.",
    )
    if message := st.session_state.pop("recipe-error", None):
        problem(message)


def example_button(workspace: Workspace) -> None:
    about = "83 invented accounts: eight roles, nine managers and a bot."
    if st.button("Try a simulated team", icon=":material/science:", help=about):
        workspace.offer(Dataset([team_source()]))
        workspace.wants_groups = True
        st.switch_page(DATA)


def settle_draft(workspace: Workspace) -> InputError | None:
    """Load the draft if it reads well. If not, return what is wrong."""
    if not workspace.draft:
        return None
    wants_groups = workspace.wants_groups
    try:
        with progress():
            workspace.draft.dataset.items(workspace.draft.settings)
    except InputError as error:
        workspace.wants_groups = False
        return error
    workspace.accept()
    workspace.wants_groups = False
    if wants_groups:
        st.switch_page(GROUPS)
    st.rerun()


def require_data(workspace: Workspace, title: str, promise: str) -> Analysis:
    """The loaded data. With none, offer ways to get some, and stop the page."""
    if workspace.loaded:
        return workspace.loaded
    if workspace.draft:
        st.switch_page(DATA)
    headline(title, promise)
    with st.container(horizontal=True, vertical_alignment="center"):
        example_button(workspace)
        st.page_link(DATA, label="Load your own log", icon=":material/upload:")
    st.stop()
