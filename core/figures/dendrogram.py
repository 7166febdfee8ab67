"""The tree of merges, with the cut, the groups and a known label along the leaves."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..clustering.hierarchy import Hierarchy
from ..result import Result
from .chart import GREY, HEIGHT, Chart, Spec, axis, group_colour, line, rule, text
from .members import hover_texts, label_classes, opacities

NAMED_LEAVES = 40
CLICKABLE_MERGES = 60
ROW_PIXELS = 12
NAME_PIXELS = 70


def dendrogram(result: Result, label: str | None = None, selected: Collection[str] = ()) -> Chart:
    """A point's `customdata` is its node in `result.sweep.hierarchy`."""
    tree, has_cut = result.sweep.hierarchy, result.sweep.method.hierarchy and result.k > 1
    x, group = _place_nodes(tree, result.groups)
    strip, rows = _leaf_strip(result, label, selected)
    named = tree.leaves <= NAMED_LEAVES
    strip_share = ROW_PIXELS * len(rows) / (HEIGHT - NAME_PIXELS * named)
    names = [text(result.items.ids[item], 14) for item in tree.order] if named else []
    layout = {
        "xaxis": axis(
            range=[-0.7, tree.leaves - 0.3],
            anchor="y2",
            showgrid=False,
            tickvals=list(range(len(names))),
            ticktext=names,
            tickangle=-60,
            tickfont={"size": 10},
        ),
        "yaxis": axis("Distance", domain=[strip_share + 0.02, 1], rangemode="tozero", nticks=5),
        "yaxis2": axis(
            domain=[0, strip_share],
            range=[len(rows) - 0.5, -0.5],
            tickvals=list(range(len(rows))),
            ticktext=[text(row, 24) for row in rows],
            tickfont={"size": 10},
            fixedrange=True,
        ),
        "shapes": [rule("y", tree.cut_height(result.k))] if has_cut else [],
    }
    if result.sweep.method.hierarchy:
        hint = "Those who join low are alike, and the dashed line cuts the groups."
    else:
        hint = "A second opinion: Ward's tree. Where branches keep one colour, the methods agree."
    traces = [*_branches(tree, x, group), _handles(result, x, group), *strip]
    return Chart(
        "Dendrogram", f"{hint} Click a fork to select its members.", traces, layout, _merges(result)
    )


def _place_nodes(tree: Hierarchy, groups: Ints) -> tuple[Floats, Ints]:
    """Per node: its x, and the group of its leaves, or -1 when they are mixed."""
    x, group = tree.start[: tree.leaves].tolist(), groups.tolist()
    for left, right in tree.children.tolist():
        x.append((x[left] + x[right]) / 2)
        group.append(group[left] if group[left] == group[right] else -1)
    return np.array(x), np.array(group)


def _branches(tree: Hierarchy, x: Floats, group: Ints) -> list[Spec]:
    """An elbow from each node up to its parent, in one trace per colour."""
    child = tree.children.ravel()
    parent = np.repeat(np.arange(tree.leaves, len(x)), 2)
    gap = np.full(len(child), np.nan)
    xs = np.column_stack([x[child], x[child], x[parent], gap])
    ys = np.column_stack([tree.height[child], tree.height[parent], tree.height[parent], gap])
    width = 1.6 if tree.leaves <= 200 else 1
    return [
        line(
            xs[group[child] == number].ravel().round(2),
            ys[group[child] == number].ravel().astype(np.float32),
            GREY,
            line={"color": group_colour(number), "width": width},
            hoverinfo="skip",
        )
        for number in np.unique(group[child])
    ]


def _handles(result: Result, x: Floats, group: Ints) -> Spec:
    """A dot to click on each of the largest merges."""
    tree = result.sweep.hierarchy
    nodes = np.arange(tree.leaves, len(x))
    nodes = nodes[np.argsort(tree.size[nodes], kind="stable")[-CLICKABLE_MERGES:]]
    return {
        "type": "scatter",
        "mode": "markers",
        "x": x[nodes],
        "y": tree.height[nodes],
        "customdata": nodes,
        "marker": {"size": 5, "color": [group_colour(number) for number in group[nodes]]},
        "hovertext": [f"{size:,} {result.items.plural}" for size in tree.size[nodes]],
        "hoverinfo": "text",
    }


def _leaf_strip(
    result: Result, label: str | None, selected: Collection[str]
) -> tuple[list[Spec], list[str]]:
    """Under each leaf a mark in its group's colour, in the row of its known label."""
    tree = result.sweep.hierarchy
    row, rows = label_classes(result, label) if label else (np.zeros(tree.leaves, int), ["Group"])
    if (row < 0).any():
        row, rows = np.where(row < 0, len(rows), row), [*rows, "(unknown)"]
    hover, opacity = hover_texts(result), opacities(result, selected)
    marks = {
        "type": "bar",
        "yaxis": "y2",
        "x": tree.start[: tree.leaves],
        "base": row - 0.4,
        "y": np.full(tree.leaves, 0.8),
        "width": 0.85 if tree.leaves <= 150 else 1,
        "customdata": np.arange(tree.leaves),
        "marker": {"color": [group_colour(group) for group in result.groups], "opacity": opacity},
        "hovertext": hover,
        "hoverinfo": "text",
    }
    return [marks], rows


def _merges(result: Result) -> pd.DataFrame:
    tree = result.sweep.hierarchy
    names = np.array([*result.items.ids, *(f"merge {i + 1}" for i in range(tree.leaves - 1))])
    left, right = names[tree.children.T]
    merges = {"merge": names, "distance": tree.height, "members": tree.size}
    return pd.DataFrame(merges)[tree.leaves :].assign(left=left, right=right)
