"""Uploads, the examples, and the gate for pages that need data."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.base.errors import InputError
from core.findings.questions import QUESTIONS
from core.pipeline.dataset import Dataset
from core.pipeline.examples import EXAMPLES
from core.read.sources.source import Source
from pages.state.analysis import Analysis
from pages.state.places import FIRST_PAGES
from pages.state.session import current_workspace

from .binding import latest
from .text import headline, problem
from .waiting import later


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


T = TypeVar("T")
_WHAT_TO_LOAD = {"modules": "a table of grades or other outcomes", "texts": "commits or tasks"}


def second_log(
    name: str, label: str, help: str, use: Callable[[Dataset], T], key: Hashable
) -> T | None:
    """An uploader, and what `use` makes of its file. A new one replaces the last once it works.

    `key` stands for whatever else `use` depends on.
    """
    workspace, offered, refusal = current_workspace(), f"{name}-offered", f"{name}-refusal"
    view, analysis = workspace.view, require_data()
    uploader(label, name, lambda files: view.update({offered: Dataset(files), refusal: ""}), help)

    def keep(log: Dataset | None) -> None:
        logs = {other: kept for other, kept in analysis.second_logs.items() if other != name}
        workspace.load(replace(analysis, second_logs=logs | ({name: log} if log else {})))

    if log := view.get(offered):
        try:
            if later(name, (log, key), lambda: use(log)) is None:
                return None
            keep(log)
        except InputError as error:
            view[refusal] = _second_refusal(error)
        del view[offered]
        st.rerun()
    if view.get(refusal):
        problem(view[refusal])
    if not (kept := analysis.second_logs.get(name)):
        return None
    st.button("Remove that file", icon=":material/close:", on_click=keep, args=[None])
    return later(name, (kept, key), lambda: use(kept))


def _second_refusal(error: InputError) -> str:
    """A second log has no boxes for its columns, so none is asked for."""
    if error.setting not in ("actor", "activity"):
        return f"That file cannot be used. {error}"
    column = "people" if error.setting == "actor" else "actions"
    return (
        f"That file cannot be used: no column of {column} "
        "was recognised. Give its columns the same names as in the first log."
    )


def open_page(page: str) -> None:
    st.switch_page(st.session_state["pages"][page])


def example_button(kind: str) -> None:
    def load() -> None:
        workspace.offer(*example.load())
        workspace.wanted_page = FIRST_PAGES[kind]

    workspace, example = current_workspace(), EXAMPLES[kind]
    st.button(f"Try {example.name}", icon=":material/science:", help=example.about, on_click=load)


def open_as(kind: str, page: str) -> None:
    """Read the loaded data as this kind, and open a page."""
    workspace = current_workspace()
    if workspace.loaded:
        workspace.pending, workspace.wanted_page = workspace.loaded.switched(kind), page


def require_data() -> Analysis:
    """The loaded data, if it suits this page. If not, offer ways to get some, and stop the page."""
    (question,) = (q for q in QUESTIONS if q.key == st.session_state["page"])
    loaded, kind = current_workspace().loaded, question.kind
    if loaded and kind in (None, loaded.kind.key):
        return loaded
    is_there = kind and loaded and kind in loaded.dataset.kinds(loaded.chosen)
    promise = f"Load {_WHAT_TO_LOAD.get(kind or '', 'a log')} to {question.about}."
    headline(
        question.title,
        f"This page is about {kind}, which your data also has." if is_there else promise,
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_there:
            label = f"Use the {kind} in this data"
            st.button(label, type="primary", on_click=open_as, args=[kind, question.key])
        example_button(kind or "people")
        st.page_link(
            st.session_state["pages"]["data"], label="Load your own data", icon=":material/upload:"
        )
    st.stop()
