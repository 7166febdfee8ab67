"""Getting data in: uploads, the example, and the gate for pages that need data."""

from collections.abc import Callable
from urllib.parse import urlsplit

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.cli.launch import from_start_folder
from core.dataset import Dataset
from core.errors import InputError
from core.examples import EXAMPLES
from core.read import Source, sources_at
from core.read.git import GIT_LOG_COMMAND
from core.recipes.opening import open_recipe

from .places import DATA, FIRST_PAGES, OWN_PAGES
from .text import headline, problem
from .work import plain_errors, progress
from .workspace import Analysis, Workspace, latest

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def uploader(label: str, name: str, receive: Callable[[list[Source]], object], help: str) -> None:
    """Hands over the files and empties itself, so that it never shows a file that is not in use."""
    key = f"{name}-{st.session_state.get('uploads', 0)}"

    def uploaded() -> None:
        if files := st.session_state.get(key):
            st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
            receive([Source(file.name, file.getvalue()) for file in files])
            _release(files)

    st.file_uploader(
        label, accept_multiple_files=True, key=key, on_change=latest(name, uploaded), help=help
    )


def _release(files: list[UploadedFile]) -> None:
    """Streamlit would keep its own copy of every upload until the browser leaves."""
    context = get_script_run_ctx()
    if context and isinstance(store := context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            store.remove_file(context.session_id, file.file_id)


def refusal(error: InputError) -> str:
    """Why a second log cannot be used. It has no boxes for its columns, so none is asked for."""
    if error.setting in ("actor", "activity"):
        column = "people" if error.setting == "actor" else "actions"
        return (
            f"That file cannot be used: no column of {column} was recognised. Give its columns "
            "the same names as in the first log."
        )
    return f"That file cannot be used. {error}"


def ways_in(workspace: Workspace) -> None:
    uploader(
        "A spreadsheet, CSV, XES, git or Subversion log, or IDE archive",
        "log",
        lambda sources: workspace.offer(Dataset(sources)),
        "Columns can have any names, in any order. Several files make one log.",
    )
    # Drawn only when open, since a block of code makes the browser load a large highlighter.
    git = st.expander("From a git repository", key="git", on_change="rerun")
    if not git.open:
        return
    with git:
        if local := on_this_computer():
            _folder(workspace)
        way = "Or, if it is on another computer, run" if local else "Run"
        st.caption(f"{way} this in the repository, and upload the file that it writes.")
        st.code(GIT_LOG_COMMAND, language=None, wrap_lines=True)


def examples(workspace: Workspace) -> None:
    with st.container(horizontal=True):
        for kind in EXAMPLES:
            example_button(workspace, kind)


def on_this_computer() -> bool:
    """Whether the visitor can only be the server's own user. A proxy in front means others too."""
    headers = {name.lower() for name in st.context.headers}
    proxied = any(
        name.startswith(("forwarded", "x-forwarded-", "x-real-ip", "via")) for name in headers
    )
    host = urlsplit("//" + st.context.headers.get("Host", "localhost")).hostname
    return {st.get_option("server.address"), host} <= {*LOOPBACK} and not proxied


def _folder(workspace: Workspace) -> None:
    with st.form("folder", border=False):
        path = st.text_input("Its folder on this computer").strip().strip('"')
        if st.form_submit_button("Read it") and path:
            with plain_errors(), progress():
                workspace.offer(Dataset(sources_at(from_start_folder(path))))
                st.rerun()


def recipe_uploader(workspace: Workspace, subject: Analysis) -> None:
    def receive(sources: list[Source]) -> None:
        try:
            hiding = {"pseudonyms": True} if workspace.pseudonyms else {}
            settings = open_recipe(sources[0], subject.dataset, **hiding)
            settings.require_kind(subject.dataset.kind(settings).key)
            workspace.attach(subject, subject.dataset.real(settings))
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


def example_button(workspace: Workspace, kind: str) -> None:
    example = EXAMPLES[kind]
    if st.button(f"Try {example.name}", icon=":material/science:", help=example.about):
        workspace.offer(*example.load())
        workspace.wanted_page = FIRST_PAGES[kind]
        st.switch_page(DATA)


def open_as(workspace: Workspace, kind: str) -> None:
    """Read the loaded data as another kind, and open that kind's own page."""
    workspace.switch_kind(kind)
    workspace.wanted_page = OWN_PAGES[kind]
    st.switch_page(DATA)


def settle_draft(workspace: Workspace) -> InputError | None:
    """Load the draft if it reads well. If not, return what is wrong."""
    if not workspace.draft:
        return None
    draft, wanted_page = workspace.draft, workspace.wanted_page
    try:
        with progress():
            draft.dataset.items(draft.settings)
    except InputError as error:
        workspace.wanted_page = None
        return error
    draft.settings, workspace.wanted_page = draft.dataset.decided(draft.settings), None
    workspace.accept()
    if wanted_page:
        st.switch_page(wanted_page)
    st.rerun()


def require_data(
    workspace: Workspace, title: str, promise: str, kind: str | None = None
) -> Analysis:
    """The loaded data, if it is of this kind. If not, offer ways to get some, and stop the page."""
    loaded = workspace.loaded
    if loaded and kind in (None, loaded.settings.kind):
        return loaded
    if workspace.draft and not loaded:
        st.switch_page(DATA)
    is_there = kind and loaded and kind in loaded.dataset.kinds(loaded.settings)
    headline(
        title, f"This page is about {kind}, which your data also has." if is_there else promise
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if kind and is_there and st.button(f"Use the {kind} in this data", type="primary"):
            open_as(workspace, kind)
        example_button(workspace, kind or "people")
        st.page_link(DATA, label="Load your own data", icon=":material/upload:")
    st.stop()
