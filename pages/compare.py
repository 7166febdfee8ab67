"""Which distance should I trust?"""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.clustering import METHODS
from core.comparison import compare_some, on_request, stages
from core.comparison.labels import merged, usable_labels
from core.comparison.trials import Bench
from core.distances import distances_for
from core.figures.comparison import score_curves
from core.settings import Settings, Stage
from pages.widgets import charts, comparing, label_scores, loading, places, text, workspace
from pages.widgets.grouping import first_label
from pages.widgets.work import lazy_tabs, progress
from pages.widgets.workspace import bound

BY_STABILITY = ""
GRACE = 0.4
"""Seconds to wait for slower distances, so that the page does not flicker when they are at hand."""

space = workspace.current()
analysis = loading.require_data(space, "Compare", "Load a log to see which distance to trust.")
if space.view.pop(comparing.ADOPTED, False):
    st.switch_page(places.GROUPS)
items = analysis.dataset.items(analysis.settings)

against = BY_STABILITY
if labels := usable_labels(items):
    choices = [*labels, BY_STABILITY]
    seen = space.view.get("known-label", first_label(analysis, labels))
    against = st.sidebar.selectbox(
        "Compare against",
        choices,
        format_func=lambda name: name or "No label: stability",
        help="A known label never influences the groups.",
        **space.viewing("against", choices, seen),
    )
settings = replace(analysis.shown, distance=Settings.distance, k=None, eps=None, min_size=None)
if against and merged(items.labels[against], settings.merged_labels).nunique() < 2:
    settings = replace(settings, merged_labels=())
bench = Bench(analysis.dataset, settings, against or None)
k_name = f"compare-k-{against}-{bench.k}"


def choose_k(k: int) -> None:
    space.view[k_name] = k


k: int = min(space.view.get(k_name, bench.k) or 2, bench.most_k)
if against:
    if bench.most_k > 2:
        about = "It starts at the number of values that the label has."
        st.sidebar.slider(
            "Number of groups", 2, bench.most_k, help=about, **bound("compare-k", k, choose_k)
        )
    methods = [key for key, method in METHODS.items() if method.takes_k]
    method = st.sidebar.selectbox(
        "Method for the curves",
        methods,
        format_func=lambda key: METHODS[key].label,
        **space.viewing("curve-method", methods, settings.method),
    )
    bench = replace(bench, settings=replace(settings, k=k, method=method))
slow = False
for distance in on_request(items):
    slow = st.sidebar.toggle(
        f"Include {distance.label.lower()}",
        help=f"With this many {items.plural}, it can take minutes.",
        **space.viewing("include-slow", [False, True]),
    )

header = st.container()
with st.container(), progress():
    key = bench.dataset, bench.settings.key(Stage.RESULT), against
    plan = stages(items, slow=slow)
    found = compare_some(bench, plan[0])
    for number, stage in enumerate(plan[1:]):
        job = space.jobs.run(f"compare-{number}", (key, stage), partial(compare_some, bench, stage))
        job.done.wait(GRACE)
        if not (later := job.value()):
            break
        found = later
with header:
    headline, grounds = found.answer
    if waiting := len(plan[-1]) - len(found.distances):
        grounds = f"So far, with {waiting} more to try. {grounds}"
    text.headline(headline, grounds)


def curves(score: str) -> None:
    if found.curves is not None:
        names = {key: distance.label for key, distance in distances_for(items).items()}
        chart = score_curves(found.curves, score, names, against, k)
        charts.show(chart, f"{score}-curves", lambda ks: choose_k(max(2, ks[0])))


def overview() -> None:
    comparing.ranking(space, analysis, found)
    curves("purity")


panels = {
    "Ranking": overview,
    "Match by number of groups": against and partial(curves, "AMI"),
    "Precision and recall": against and (lambda: label_scores.show(space, analysis, found)),
    "DBSCAN": lambda: comparing.dbscan(space, analysis, found),
    "Agreement": lambda: comparing.agreement(found),
    "Notes": lambda: text.bullets(found.notes),
}
lazy_tabs("comparison", {name: panel for name, panel in panels.items() if panel})
