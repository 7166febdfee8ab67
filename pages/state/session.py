"""Finds the workspace of the browser that is being served."""

import sys
from pathlib import Path

import streamlit as st

from core.api import prepare
from core.base.errors import InputError
from core.cli.arguments import options, parse
from core.cli.launch import from_start_folder

from .places import FIRST, ROOT
from .visitors import Visitors, visitor_name
from .workspace import Workspace

_VISITORS: Visitors[Workspace] = Visitors()


def current_workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = _VISITORS.own(_from_arguments)
    workspace: Workspace = st.session_state["workspace"]
    return workspace


def _from_arguments() -> Workspace:
    """A new workspace, with the files that were named when the dashboard was started."""
    workspace = Workspace(visitor_name())
    if Path(sys.argv[0]).resolve() == (ROOT / "app.py").resolve():
        arguments = parse(sys.argv[1:], from_start_folder)
        workspace.pseudonyms = "pseudonyms" in arguments
        try:
            if arguments.files:
                workspace.offer(
                    *prepare(arguments.files, arguments.labels, options(arguments), may_switch=True)
                )
                workspace.wanted_page = FIRST
        except InputError as error:
            workspace.refusal = str(error)
    return workspace
