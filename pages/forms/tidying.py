"""The Data page's form for merging or renaming names."""

from collections.abc import Sequence

import streamlit as st

from core.model.settings import NameSets
from pages.components.binding import bound, latest
from pages.state.workspace import Workspace


def merges_form(
    workspace: Workspace,
    setting: str,
    merges: NameSets,
    names: Sequence[str],
    label: str,
) -> None:
    # New keys after each merge, since the browser would keep a name that is still on offer.
    key = f"{setting}-{hash(merges)}-{len(workspace.history)}"

    def add() -> None:
        if chosen := st.session_state[f"{key}-names"]:
            kept = st.session_state[f"{key}-as"].strip() or chosen[0]
            if others := [name for name in chosen if name != kept]:
                workspace.propose(**{setting: (*merges, (kept, *others))})

    with st.form(key, border=False):
        st.multiselect(label, sorted(names), key=f"{key}-names", select_all=False)
        with st.container(horizontal=True):
            about = "New name, or else the first"
            st.text_input(
                "New name", key=f"{key}-as", placeholder=about, label_visibility="collapsed"
            )
            st.form_submit_button("Apply", on_click=latest(setting, add), key=f"{setting}-apply")
    if merges:
        done = {f"{kept} ← {', '.join(others)}": (kept, *others) for kept, *others in merges}
        st.multiselect(
            "Applied. Remove one to undo it.",
            done,
            **bound(
                setting,
                [*done],
                lambda left: workspace.propose(**{setting: [done[key] for key in left]}),
            ),
        )
