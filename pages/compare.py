"""Which distance should I trust?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from core.findings.compare import finding as compared
from core.findings.compare.comparison import compare_some, on_request, stages
from core.findings.compare.labels import usable_labels
from core.findings.compare.trials import Setup
from core.methods.clustering.registry import METHODS
from core.methods.evidence.labels import merged_label
from core.model.settings import Settings, Stage
from pages.components import answers, charts, loading, text
from pages.components.binding import bound, viewing
from pages.components.grouping import first_label
from pages.components.waiting import later, progress
from pages.panels import comparing
from pages.state.session import current_workspace

BY_STABILITY = ""
GRACE = 0.4
"""Seconds to wait for slower distances, so that the page does not flicker when they are at hand."""

workspace = current_workspace()
analysis = loading.require_data()
items = analysis.items

against = BY_STABILITY
if labels := usable_labels(items):
    choices = [*labels, BY_STABILITY]
    seen = workspace.view.get("known-label", first_label(analysis, labels))
    against = st.sidebar.selectbox(
        "Compare against",
        choices,
        format_func=lambda name: name or "No label: stability",
        help="A known label never influences the groups.",
        **viewing("against", choices, seen),
    )
settings = analysis.dataset.shown(analysis.settings)
settings = replace(settings, distance=Settings.distance, k=None, eps=None, min_size=None)
if against and merged_label(items.labels[against], settings.merged_labels).nunique() < 2:
    settings = replace(settings, merged_labels=())
setup = Setup(analysis.dataset, settings, against or None)
k_name = f"compare-k-{against}-{setup.k}"


def choose_k(k: int) -> None:
    workspace.view[k_name] = k


k: int = min(workspace.view.get(k_name, setup.k) or 2, setup.most_k)
if against:
    if setup.most_k > 2:
        about = "It starts at the number of values that the label has."
        st.sidebar.slider(
            "Number of groups", 2, setup.most_k, help=about, **bound("compare-k", k, choose_k)
        )
    methods = [key for key, method in METHODS.items() if method.takes_k]
    method = st.sidebar.selectbox(
        "Method for the curves",
        methods,
        format_func=lambda key: METHODS[key].label,
        **viewing("curve-method", methods, settings.method),
    )
    setup = replace(setup, settings=replace(settings, k=k, method=method))
slow = False
for distance in on_request(items):
    slow = st.sidebar.toggle(
        f"Include {distance.label.lower()}",
        help=f"With this many {items.plural}, it can take minutes.",
        **viewing("include-slow", [False, True]),
    )

header = st.container()
with st.container(), progress():
    key = setup.dataset, setup.settings.key(Stage.RESULT), against
    plan = stages(items, slow=slow)
    found = compare_some(setup, plan[0])
    for number, stage in enumerate(plan[1:]):
        work = partial(compare_some, setup, stage)
        if not (more := later(f"compare-{number}", (key, stage), work, GRACE)):
            break
        found = more
finding = compared.finding(found)
with header:
    headline, grounds = finding.headline, finding.lead
    if waiting := len(plan[-1]) - len(found.distances):
        grounds = f"So far, with {waiting} more to try. {grounds}"
    text.headline(headline, grounds)


def curves(score: str) -> None:
    for chart in compared.curves(found, score):
        charts.show(chart, f"{score}-curves", lambda ks: choose_k(max(2, ks[0])))


def overview() -> None:
    comparing.ranking(workspace, found)
    curves("purity")


panels: dict[str, Callable[[], None]] = {
    "Ranking": overview,
    "Match by number of groups": partial(curves, "AMI"),
    "Precision and recall": partial(comparing.label_scores, workspace, found),
    "DBSCAN": partial(comparing.dbscan, workspace, found),
}
answers.tabs(
    "comparison", finding, {title: panels[title] for title in panels.keys() & finding.sections}
)
