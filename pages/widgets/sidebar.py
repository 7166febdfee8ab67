"""What every page shows in the sidebar."""

from html import escape

import streamlit as st

from core.words import count

from .workspace import Workspace


def show(workspace: Workspace) -> None:
    if not workspace.loaded:
        return
    dataset, settings = workspace.loaded.dataset, workspace.loaded.settings
    items = dataset.items(settings)
    size = count(len(items.ids), items.noun, items.plural)
    st.sidebar.html(f'<p class="lk-quiet"><b>{escape(workspace.loaded.name)}</b><br>{size}</p>')
