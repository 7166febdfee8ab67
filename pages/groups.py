"""What groups are there?"""

from dataclasses import replace
from functools import partial

import streamlit as st

from core.findings.groups import curves, grids, scatter
from core.findings.groups.dendrogram import dendrogram
from core.methods.clustering.maps import umap_map
from pages.components import charts, grouping, loading, text, verdict
from pages.components.binding import viewing
from pages.components.waiting import later, lazy_tabs
from pages.panels import members
from pages.state.session import current_workspace

workspace = current_workspace()
analysis = loading.require_data()
result = grouping.with_controls(analysis)
items, sweep = result.items, result.sweep
select = partial(members.select, workspace, result)

with st.sidebar:
    label = grouping.known_label(analysis, result.labels) if result.labels else ""


def choose_k(ks: list[int]) -> None:
    workspace.change(k=ks[0])


def tuning_curve(height: int) -> None:
    if sweep.method.takes_k:
        charts.show(replace(curves.silhouette_curve(result), height=height), "silhouette", choose_k)
    elif sweep.method.key == "dbscan":
        chart = replace(curves.k_distance_curve(result), height=height)
        charts.show(chart, "radius", lambda eps: workspace.change(eps=eps[0]))
    else:
        member_silhouettes("fit")


def member_silhouettes(key: str) -> None:
    charts.show(scatter.member_silhouettes(result, workspace.selected), key, select)


def member_map() -> None:
    figure, controls = st.container(), st.container(horizontal=True)
    kinds, colours = ["MDS", "UMAP"], ["Group", "Label"]
    with controls:
        about = (
            "MDS keeps large distances. UMAP keeps neighbours, and takes a minute the first time."
        )
        kind = st.segmented_control(
            "Map", kinds, required=True, help=about, **viewing("map-kind", kinds)
        )
        colour = label and st.segmented_control(
            "Colour by", colours, required=True, **viewing("colour", colours)
        )
    umap = None
    if kind == "UMAP":
        seed = result.settings.seed
        umap = later("umap", (sweep.space, seed), lambda: umap_map(sweep.space, seed))
    with figure:
        by = label if colour == "Label" else None
        chart = scatter.member_map(result, by, workspace.selected, umap)
        charts.show(chart, "map", select, legend=bool(by))


def details() -> None:
    def by_label() -> None:
        charts.show(grids.label_grid(result, label), "labels")

    has_trees = any(distance.needs_trees for distance in result.kind.distances)
    panels = {
        "Members": lambda: members.members_table(workspace, result),
        "Groups by label": by_label if label else None,
        "Silhouettes": lambda: member_silhouettes("silhouettes"),
        "Distances": lambda: charts.show(grids.distance_grid(result), "distances"),
        "Process trees": partial(members.trees_table, result) if has_trees else None,
        "Notes": lambda: text.bullets(result.notes),
    }
    lazy_tabs("details", panels)


grouping.title_bar(result, lambda: verdict.headline(workspace, analysis, result))
with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="evidence"):
    verdict.evidence_button(workspace, analysis, result)
    if caveats := " ".join([*result.distance.notes(items, result.settings), result.choice]).strip():
        text.folded(caveats)
    if workspace.selected:
        st.button(
            f"{len(workspace.selected):,} selected",
            icon=":material/close:",
            on_click=select,
            args=[[]],
            size="small",
            help="Clear the selection",
        )

tree, curve = st.columns([3, 2])
with tree:
    chart = dendrogram(result, label, workspace.selected)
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
