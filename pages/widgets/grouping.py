"""The controls that choose the distance, the method and k."""

from html import escape
from typing import Any

import streamlit as st

from core.clustering import METHODS, density, find_method
from core.distances import distances_for, find_distance
from core.figures.chart import group_colour, marker_symbol
from core.modules.items import Modules
from core.people.items import People
from core.result import Result
from core.settings import Settings
from core.words import group_title

from .text import dot
from .workspace import Analysis, Workspace, bound


def _tied(analysis: Analysis, name: str, **resets: None) -> dict[str, Any]:
    value = getattr(analysis.settings, name)
    return bound(name, value, lambda new: analysis.change(**{name: new}, **resets))


def sidebar_controls(analysis: Analysis) -> None:
    settings = analysis.settings
    items = analysis.dataset.items(settings)
    distances = distances_for(items)
    with st.sidebar:
        if isinstance(items, Modules) and items.parts:
            st.selectbox(
                "Part",
                items.parts,
                help="There are too many modules to draw at once.",
                **bound("part", items.part, lambda new: analysis.change(part=new, k=None)),
            )
        st.selectbox(
            "Distance",
            distances,
            format_func=lambda key: distances[key].label,
            help=find_distance(items, settings.distance).help,
            **_tied(analysis, "distance", eps=None),
        )
        st.selectbox(
            "Method",
            METHODS,
            format_func=lambda key: METHODS[key].label,
            help=find_method(settings.method).help,
            **_tied(analysis, "method"),
        )
        _presets(analysis)
        with st.popover("More settings", icon=":material/tune:", type="tertiary"):
            _rare_settings(analysis)


def _presets(analysis: Analysis) -> None:
    study = analysis.dataset.kind(analysis.settings).study
    if study.matches(analysis.settings):
        defaults = {name: getattr(Settings, name) for name in study.settings}
        st.button(
            "Back to the defaults", on_click=analysis.change, kwargs=defaults, width="stretch"
        )
    else:
        st.button(
            "Use the study's method",
            help=study.note,
            on_click=analysis.change,
            kwargs={**study.settings},
            width="stretch",
        )


def _rare_settings(analysis: Analysis) -> None:
    st.number_input("Most groups to try", 2, 200, step=10, **_tied(analysis, "max_k", k=None))
    about = "Fixes the random draws, so that a result can be repeated."
    st.number_input("Seed", 0, 2**31, help=about, **_tied(analysis, "seed"))
    if analysis.settings.kind == People.plural:
        about = "Process trees pass over steps rarer than this. Higher gives simpler trees."
        st.slider("Noise threshold", 0.0, 1.0, step=0.05, help=about, **_tied(analysis, "noise"))
        about = "Trees keep the activities that most people share, and fold the rest into one."
        tie = _tied(analysis, "tree_activities")
        st.number_input("Activities per tree", 1, 500, step=10, help=about, **tie)


def known_label(
    workspace: Workspace, analysis: Analysis, labels: list[str], width: int | None = None
) -> str:
    """The label to compare the groups with. There is a box only if there is a choice."""
    tie = workspace.viewing("known-label", labels, first_label(analysis, labels))
    if len(labels) == 1:
        return labels[0]
    about = "The groups are compared with this. It never influences them."
    return str(st.selectbox("Known label", labels, help=about, width=width or "stretch", **tie))


def first_label(analysis: Analysis, labels: list[str]) -> str:
    """Labels from a file come last, and whoever added one wants to see them."""
    return labels[0 if analysis.dataset.labels is None else -1]


def tuner(analysis: Analysis, result: Result, things: str = "groups") -> None:
    """The slider for k, or the settings of a method that chooses k itself."""
    ks = list(result.sweep.partitions)
    if not result.sweep.method.takes_k:
        _density_settings(analysis, result)
    elif len(ks) > 1:
        st.slider(
            f"Number of {things}",
            ks[0],
            ks[-1],
            **bound(f"k-to-{ks[-1]}", result.k, lambda k: analysis.change(k=k)),
        )


def _density_settings(analysis: Analysis, result: Result) -> None:
    space, settings = result.sweep.space, result.settings
    left, right = st.columns(2)
    size = density.min_size(space, settings)
    about = "The fewest members that make a dense region."
    left.number_input(
        "Smallest group",
        2,
        help=about,
        **bound("min_size", size, lambda new: analysis.change(min_size=new)),
    )
    if settings.method == "dbscan":
        radius = density.radius(space, settings)
        right.number_input(
            "Radius (eps)",
            0.0,
            step=float(f"{space.matrix.mean() / 50:.1g}") or 0.1,
            format="%.4g",
            help="Type one, or click the curve of neighbour distances.",
            **bound("eps", radius, lambda new: analysis.change(eps=new)),
        )


def legend(result: Result) -> None:
    sizes = {group: int((result.groups == group).sum()) for group in [*range(result.k), -1]}
    chips = "".join(
        f"<span>{dot(group_colour(group), marker_symbol(group))}"
        f"{escape(group_title(group, result.names[group]))} <b>({size:,})</b></span>"
        for group, size in sizes.items()
        if size
    )
    st.html(f'<div class="lk-chips">{chips}</div>')
