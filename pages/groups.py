"""What groups are there?"""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.clustering.maps import umap_map
from core.figures import curves, grids, scatter
from core.figures.dendrogram import dendrogram
from core.people.items import People
from pages.widgets import charts, grouping, loading, members, text, verdict, workspace
from pages.widgets.work import lazy_tabs, progress

space = workspace.current()
analysis = loading.require_data(space, "Groups", "Load a log to see who works alike.")
grouping.sidebar_controls(analysis)
with progress():
    result = analysis.result()
items, sweep = result.items, result.sweep
select = partial(members.select, space, result)

with st.sidebar:
    label = grouping.known_label(space, analysis, result.labels) if result.labels else None


def choose_k(ks: list[int]) -> None:
    analysis.change(k=ks[0])


def tuning_curve(height: int) -> None:
    if sweep.method.takes_k:
        charts.show(replace(curves.silhouette_curve(result), height=height), "silhouette", choose_k)
    elif sweep.method.key == "dbscan":
        chart = replace(curves.k_distance_curve(result), height=height)
        charts.show(chart, "radius", lambda eps: analysis.change(eps=eps[0]))
    else:
        member_silhouettes("fit")


def member_silhouettes(key: str) -> None:
    charts.show(scatter.member_silhouettes(result, space.selected), key, select)


def member_map() -> None:
    figure, controls = st.container(), st.container(horizontal=True)
    kinds, colours = ["MDS", "UMAP"], ["Group", "Label"]
    with controls:
        about = (
            "MDS keeps large distances. UMAP keeps neighbours, and takes a minute the first time."
        )
        kind = st.segmented_control(
            "Map", kinds, required=True, help=about, **space.viewing("map-kind", kinds)
        )
        colour = label and st.segmented_control(
            "Colour by", colours, required=True, **space.viewing("colour", colours)
        )
    umap = None
    if kind == "UMAP":
        seed = result.settings.seed
        umap = space.jobs.run(
            "umap", (sweep.space, seed), lambda: umap_map(sweep.space, seed)
        ).value()
    with figure:
        by = label if colour == "Label" else None
        chart = scatter.member_map(result, by, space.selected, umap)
        charts.show(chart, "map", select, legend=bool(by))


def details() -> None:
    panels = {
        "Members": lambda: members.members_table(space, result),
        "Groups by label": label
        and (lambda: charts.show(grids.label_grid(result, label), "labels")),
        "Silhouettes": lambda: member_silhouettes("silhouettes"),
        "Distances": lambda: charts.show(grids.distance_grid(result), "distances"),
        "Process trees": isinstance(items, People)
        and (lambda: members.trees_table(items.models(result.settings))),
        "Notes": lambda: text.bullets(result.notes),
    }
    lazy_tabs("details", {name: panel for name, panel in panels.items() if panel})


title, tuner = st.columns([3, 2], gap="medium")
with title, st.container(key="verdict"):
    verdict.headline(space, analysis, result)
with tuner:
    grouping.tuner(analysis, result)
with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="evidence"):
    verdict.evidence_button(space, analysis, result)
    if caveats := result.distance.notes(items, result.settings):
        text.folded(" ".join(caveats))
    if space.selected:
        st.button(
            f"{len(space.selected):,} selected",
            icon=":material/close:",
            on_click=select,
            args=[[]],
            size="small",
            help="Clear the selection",
        )

tree, curve = st.columns([3, 2])
with tree:
    chart = dendrogram(result, label, space.selected)
    charts.show(chart, "dendrogram", lambda nodes: select(sweep.hierarchy.members(nodes[0])))
with curve:
    tuning_curve(chart.height)
# Below the curve, which must stay under the pointer as more groups take more lines.
grouping.legend(result)
plane, match = st.columns([3, 2])
with plane:
    member_map()
with match:
    if label and sweep.method.takes_k:
        charts.show(curves.purity_curve(result, label), "purity", choose_k)
    elif label:
        charts.show(grids.label_grid(result, label), "match")
    elif sweep.method.key != "hdbscan":
        member_silhouettes("fit")
details()
