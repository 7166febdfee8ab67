"""Buttons that save a file.

Streamlit's own loses the click if the page is drawn again meanwhile, as it is when the user has
just typed something. These make the file after that, and so with what was typed.
"""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from core.present.downloads import csv_bytes
from pages.state.places import ASSETS
from pages.state.server import Download

from .waiting import plain_errors, progress

SCRIPT = (ASSETS / "download.js").read_text(encoding="utf-8")


def download(label: str, name: str, make: Callable[[], bytes], **look: Any) -> None:
    state = st.session_state
    wish = {"wanted-file": name}
    st.button(
        label,
        f"save-{name}",
        icon=":material/download:",
        on_click=state.update,
        args=[wish],
        **look,
    )
    if state.get("wanted-file") == name:
        state.setdefault("file-makers", {})[name] = make


def download_table(table: pd.DataFrame, name: str, label: str = "Download") -> None:
    download(label, name, lambda: csv_bytes(table), type="tertiary")


def deliver() -> None:
    """At the end of a page, since a file can take long to make."""
    state = st.session_state
    for name, make in state.pop("file-makers", {}).items():
        with plain_errors(), progress():
            state["download"] = Download(name, make())
    state.pop("wanted-file", None)
    if ready := state.get("download"):
        component = st.components.v2.component("logkin_download", js=SCRIPT)
        component(key="saver", data={"token": ready.token, "name": ready.name})
