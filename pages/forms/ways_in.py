"""Getting data in: an upload, a repository's folder, or a recipe."""

from dataclasses import replace
from urllib.parse import urlsplit

import streamlit as st

from core.base.errors import InputError
from core.cli.launch import from_start_folder
from core.pipeline.dataset import Dataset
from core.pipeline.recipes.opening import open_recipe
from core.read.files.paths import sources_at
from core.read.formats.git.command import GIT_LOG_COMMAND
from core.read.sources.source import Source
from pages.components.loading import uploader
from pages.components.waiting import plain_errors, progress
from pages.state.analysis import Analysis
from pages.state.workspace import Workspace

LOOPBACK = ("127.0.0.1", "localhost", "::1")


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
            settings.require_kind(settings.kind or subject.kind.key)
            workspace.attach(subject, replace(settings, kind=settings.kind or subject.chosen.kind))
        except InputError as error:
            workspace.refuse(error)

    about = "Applies its columns, filters, settings and group names to this data."
    uploader("A saved recipe", "recipe", receive, about)
