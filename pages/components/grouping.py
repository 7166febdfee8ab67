"""The controls that choose the distance, the method and k."""

from collections.abc import Callable, Collection
from html import escape

import streamlit as st

from core.base.words import count, group_title
from core.charts.style import group_colour, marker_symbol
from core.kinds.registry import distances_for
from core.methods.clustering import density
from core.methods.clustering.registry import METHODS
from core.model.settings import Settings
from core.pipeline.result import Result
from pages.state.analysis import Analysis
from pages.state.session import current_workspace

from .binding import bound, changing, viewing
from .text import dot
from .waiting import progress

QUESTIONS = ("Works alike", "Works together")


def with_controls(analysis: Analysis) -> Result:
    """The groups. The controls come first, so that they are there to mend an error."""
    settings, items = analysis.settings, analysis.items
    distances = distances_for(items)
    with st.sidebar:
        if parts := analysis.kind.parts(items):
            about = f"There are too many {items.plural} to draw at once."
            st.selectbox(
                "Part", parts, help=about, **changing("part", analysis.shown.part or parts[0])
            )
        if "together" in distances:
            question = QUESTIONS[settings.distance == "together"]
            tie = bound("question", question, lambda new: ask(together=new == QUESTIONS[1]))
            st.radio("Who", QUESTIONS, label_visibility="collapsed", **tie)
        st.selectbox(
            "Distance",
            distances,
            format_func=lambda key: distances[key].label,
            help=distances[settings.distance].help,
            **changing("distance", settings.distance),
        )
        st.selectbox(
            "Method",
            METHODS,
            format_func=lambda key: METHODS[key].label,
            help=METHODS[settings.method].help,
            **changing("method", settings.method),
        )
        _presets(analysis)
        with st.popover("More settings", icon=":material/tune:", type="tertiary"):
            _rare_settings(settings, any(distance.needs_trees for distance in distances.values()))
    with progress():
        return analysis.result()


def ask(*, together: bool) -> None:
    current_workspace().change(distance="together" if together else "", method="", k=None)


def _presets(analysis: Analysis) -> None:
    study, change = analysis.kind.study, current_workspace().change
    if study.matches(analysis.settings):
        defaults = {name: getattr(Settings, name) for name in study.settings}
        st.button("Back to the defaults", on_click=change, kwargs=defaults, width="stretch")
    else:
        label = "Use the study's method"
        st.button(
            label, help=study.note, on_click=change, kwargs={**study.settings}, width="stretch"
        )


def _rare_settings(settings: Settings, has_trees: bool) -> None:
    def limit(most: int | None) -> None:
        current_workspace().change(max_k=most, k=settings.k and min(settings.k, most or settings.k))

    tie = bound("max_k", settings.max_k, limit)
    st.number_input("Most groups to try", 2, 200, None, 10, placeholder="20, or as needed", **tie)
    about = "Fixes the random draws, so that a result can be repeated."
    st.number_input("Seed", 0, 2**31, help=about, **changing("seed", settings.seed))
    if has_trees:
        about = "Process trees pass over steps rarer than this. Higher gives simpler trees."
        tie = changing("noise", settings.noise)
        st.slider("Noise threshold", 0.0, 1.0, step=0.05, help=about, **tie)
        about = "Trees keep the activities that most people share, and fold the rest into one."
        tie = changing("tree_activities", settings.tree_activities)
        st.number_input("Activities per tree", 1, 500, step=10, help=about, **tie)


def known_label(analysis: Analysis, labels: list[str], width: int | None = None) -> str:
    """The label to compare the groups with. There is a box only if there is a choice."""
    tie = viewing("known-label", labels, first_label(analysis, labels))
    if len(labels) == 1:
        return labels[0]
    about = "The groups are compared with this. It never influences them."
    return str(st.selectbox("Known label", labels, help=about, width=width or "stretch", **tie))


def first_label(analysis: Analysis, labels: list[str]) -> str:
    """Labels from a file come last, and whoever added one wants to see them."""
    return labels[0 if analysis.dataset.labels is None else -1]


def title_bar(result: Result, headline: Callable[[], None], things: str = "") -> None:
    """Beside the headline is the slider for k, or the settings of a method that chooses k."""
    title, tuner = st.columns([3, 2], gap="medium")
    with title, st.container(key="verdict"):
        headline()
    ks, change = list(result.sweep.partitions), current_workspace().change
    with tuner:
        if not result.sweep.method.takes_k:
            _density_settings(result)
        elif len(ks) > 1:
            merged = f", before {count(result.cut - result.k, 'merge')}" * (result.cut > result.k)
            tie = bound(f"k-to-{ks[-1]}", result.cut, lambda k: change(k=k), "value")
            things = things or f"{result.distance.group}s"
            st.slider(f"Number of {things}{merged}", ks[0], ks[-1], **tie)


def _density_settings(result: Result) -> None:
    space, settings = result.sweep.space, result.settings
    left, right = st.columns(2)
    about = "The fewest members that make a dense region."
    tie = changing("min_size", density.min_size(space, settings))
    left.number_input("Smallest group", 2, help=about, **tie)
    if settings.method == "dbscan":
        right.number_input(
            "Radius (eps)",
            0.0,
            step=float(f"{space.matrix.mean() / 50:.1g}") or 0.1,
            format="%.4g",
            help="Type one, or click the curve of neighbour distances.",
            **changing("eps", density.radius(space, settings)),
        )


def rename(result: Result, groups: Collection[int], name: str) -> None:
    current_workspace().change(group_names=result.named(groups, name))


def legend(result: Result) -> None:
    sizes = {group: int((result.groups == group).sum()) for group in [*range(result.k), -1]}
    chips = "".join(
        f"<span>{dot(group_colour(group), marker_symbol(group))}"
        f"{escape(group_title(group, result.names[group]))} <b>({size:,})</b></span>"
        for group, size in sizes.items()
        if size
    )
    st.html(f'<div class="lk-chips">{chips}</div>')
