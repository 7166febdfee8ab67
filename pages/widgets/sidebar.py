"""What every page shows in the sidebar: the data in use, the pseudonym switch and handing over."""

from html import escape

import streamlit as st

from core.dataset import Dataset
from core.result import Result
from core.settings import Settings

from .workspace import Analysis, Workspace, bound


def summary(workspace: Workspace) -> None:
    if analysis := workspace.loaded:
        size = analysis.dataset.items(analysis.settings).extent
        name = escape(analysis.name)
        st.sidebar.html(f'<p class="lk-quiet lk-loaded"><b title="{name}">{name}</b>{size}</p>')
    st.sidebar.toggle(
        "Pseudonyms",
        help="Replaces people's names on every page and in every download.",
        **bound("pseudonyms", workspace.pseudonyms, workspace.use_pseudonyms),
    )


def hand_over(workspace: Workspace, analysis: Analysis) -> None:
    """Built when clicked, from the settings on screen."""
    dataset, settings = analysis.dataset, analysis.settings
    section = workspace.sections.get(st.session_state["page"])
    with st.sidebar.container(horizontal=True, gap="xsmall"):
        st.download_button(
            "Report",
            lambda: _checked(dataset, settings).report([section()] if section else []),
            "logkin-report.html",
            "text/html",
            help="One page with the verdict, figures and groups. It works offline and prints well.",
            icon=":material/download:",
            on_click="ignore",
        )
        st.download_button(
            "Recipe",
            lambda: dataset.result(settings).recipe(),
            "logkin-recipe.toml",
            "application/toml",
            help="The settings and group names, to repeat this analysis. Load it on the Data page.",
            icon=":material/download:",
            on_click="ignore",
        )


def _checked(dataset: Dataset, settings: Settings) -> Result:
    """With the verdict, unless that is slow and was not asked for."""
    return dataset.result(settings, check=not dataset.result(settings).distance.needs_trees)
