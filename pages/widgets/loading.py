"""Getting data in: uploads, the example, and the gate for pages that need data."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from core.dataset import Dataset
from core.errors import InputError
from core.examples.team import team_source
from core.read import Source, sources_at
from core.read.git import GIT_LOG_COMMAND
from core.recipe import read_recipe

from .places import DATA, GROUPS
from .text import headline, problem
from .work import plain_errors, progress
from .workspace import Analysis, Workspace

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def uploader(label: str, name: str, receive: Callable[[list[Source]], object], help: str) -> None:
    """Hands over the files and empties itself, so that it never shows a file that is not in use."""
    key = f"{name}-{st.session_state.get('uploads', 0)}"

    def uploaded() -> None:
        if files := st.session_state[key]:
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
            receive([Source(file.name, file.getvalue()) for file in files])

    st.file_uploader(label, accept_multiple_files=True, key=key, on_change=uploaded, help=help)


def ways_in(workspace: Workspace) -> None:
    uploader(
        "A spreadsheet, CSV, XES, git or Subversion log, or IDE archive",
        "log",
        lambda sources: workspace.offer(Dataset(sources)),
        "A row per action, saying who did what and when. Several files make one log.",
    )
    with st.expander("From a git repository"):
        if on_this_computer():
            _folder(workspace)
        st.caption("Run this in the repository, and upload the file that it writes.")
        st.code(GIT_LOG_COMMAND, language=None, wrap_lines=True)
    example_button(workspace)


def on_this_computer() -> bool:
    """Whether the visitor can only be the server's own user. A proxy in front means others too."""
    headers = {name.lower() for name in st.context.headers}
    proxied = any(
        name.startswith(("forwarded", "x-forwarded-", "x-real-ip", "via")) for name in headers
    )
    return st.get_option("server.address") in LOOPBACK and not proxied


def _folder(workspace: Workspace) -> None:
    with st.form("folder", border=False):
        path = st.text_input("Its folder on this computer").strip().strip('"')
        if st.form_submit_button("Read it") and path:
            with plain_errors(), progress():
                workspace.offer(
                    Dataset(
                        sources_at(Path(path.replace("~", str(Path.home()), path.startswith("~"))))
                    )
                )
                st.rerun()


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
