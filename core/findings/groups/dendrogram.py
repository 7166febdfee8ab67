"""The tree of merges, with the cut, the groups and a known label along the leaves."""

from collections import Counter, defaultdict
from collections.abc import Collection

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...charts.style import MOST_MARKS, axis, group_colour, names_axis, path, rule
from ...methods.clustering.hierarchy import Hierarchy
from ...model.chart import HEIGHT, Chart, Spec
from ...pipeline.result import Result
from .members import hover_texts, label_classes, opacities

NAMED_LEAVES = 40
CLICKABLE_MERGES = 80
TREE_PIXELS = 220
ROW_PIXELS = 12
NAME_PIXELS = 70


def dendrogram(result: Result, label: str | None = None, selected: Collection[str] = ()) -> Chart:
    """A point's `customdata` is its node in `result.sweep.hierarchy`."""
    tree, has_cut = result.sweep.hierarchy, result.sweep.method.builds_tree and result.cut > 1
    x, group = _place_nodes(tree, result.groups)
    row, rows = _label_rows(result, label)
    cut = [rule("y", tree.cut_height(result.cut))] if has_cut else []
    named = tree.leaves <= NAMED_LEAVES
    height = max(HEIGHT, TREE_PIXELS + ROW_PIXELS * len(rows) + NAME_PIXELS * named)
    strip_share = ROW_PIXELS * len(rows) / (height - NAME_PIXELS * named)
    names = [result.items.ids[item] for item in tree.order] if named else []
    layout = {
        "xaxis": names_axis(
            names,
            15,
            range=[-0.7, tree.leaves - 0.3],
            anchor="y2",
            tickangle=-60,
            tickfont={"size": 10},
        ),
        "yaxis": axis(
            "Distance",
            domain=[strip_share + 0.02, 1],
            range=[0, 1.05 * tree.height[-1] or 1],
            nticks=5,
        ),
        "yaxis2": names_axis(
            rows,
            24,
            showgrid=True,
            domain=[0, strip_share],
            range=[len(rows) - 0.5, -0.5],
            tickfont={"size": 10},
            fixedrange=True,
        ),
        "shapes": [*_branches(tree, x, group), *_leaf_marks(result, row, selected), *cut],
    }
    if result.sweep.method.builds_tree:
        hint = "Those who join low are alike, and the dashed line cuts the groups."
    else:
        hint = "Ward's tree, as a second opinion: it agrees where a branch keeps one colour."
    traces = [_handles(result, x, group), _leaf_targets(result, row)]
    return Chart(
        "Dendrogram", hint, traces, layout, _merges(result), height, "Click a fork to select."
    )


def _place_nodes(tree: Hierarchy, groups: Ints) -> tuple[Floats, Ints]:
    """Per node: its x, and the group of its leaves, or -1 when they are mixed."""
    x, group = tree.start[: tree.leaves].tolist(), groups.tolist()
    for left, right in tree.children.tolist():
        x.append((x[left] + x[right]) / 2)
        group.append(group[left] if group[left] == group[right] else -1)
    return np.array(x), np.array(group)


def _branches(tree: Hierarchy, x: Floats, group: Ints) -> list[Spec]:
    """An elbow from each node up to its parent. One path per colour is far quicker than traces.

    A branch that is about a pixel wide is drawn as one line, in the colour of a leaf.
    """
    paths: defaultdict[int, list[str]] = defaultdict(list)
    wide = tree.size > tree.leaves / MOST_MARKS
    wide[: tree.leaves] = False
    xs, tops, feet = x.round(2).tolist(), tree.height.tolist(), (tree.height * wide).tolist()
    groups = np.where(wide, group, group[tree.order[tree.start + tree.size // 2]]).tolist()
    for parent in np.flatnonzero(wide).tolist():
        for child in tree.children[parent - tree.leaves].tolist():
            paths[groups[child]].append(
                f"M{xs[child]},{feet[child]:.6f}V{tops[parent]:.6f}H{xs[parent]}"
            )
    width = 1.6 if tree.leaves <= 200 else 1
    return [
        path(elbows, line={"color": group_colour(number), "width": width})
        for number, elbows in paths.items()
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
        "marker": {
            "size": np.where(tree.size[nodes] >= tree.leaves / 8, 6, 3),
            "line": {"width": 0},
            "opacity": 1,
            "color": [group_colour(number) for number in group[nodes]],
        },
        "hovertext": [f"{size:,} {result.items.plural}" for size in tree.size[nodes]],
        "hoverinfo": "text",
    }


def _label_rows(result: Result, label: str | None) -> tuple[Ints, list[str]]:
    """Per item, its row under the leaves, and the names of the rows."""
    if not label:
        return np.zeros(len(result.groups), np.int64), ["Group"]
    row, names = label_classes(result, label)
    return np.where(row < 0, len(names), row), [*names, *["(unknown)"] * bool((row < 0).any())]


def _leaf_marks(result: Result, row: Ints, selected: Collection[str]) -> list[Spec]:
    """Under each leaf a mark in its group's colour, in the row of its known label.

    Leaves on one pixel share a mark, which goes to the selected ones and then to the majority.
    """
    tree = result.sweep.hierarchy
    width, gap = -(-tree.leaves // MOST_MARKS), 0.08 * (tree.leaves <= 150)
    starts = tree.start[: tree.leaves] // width * width
    columns = opacities(result, selected), result.groups, starts, row
    paths: defaultdict[tuple[float, int], list[str]] = defaultdict(list)
    tally = Counter(zip(*(column.tolist() for column in columns), strict=True))
    ranked = sorted(tally, key=lambda mark: (mark[0], tally[mark]))
    for opacity, group, x, y in {mark[2:]: mark for mark in ranked}.values():
        left, right = f"{x - 0.5 + gap:.2f}", f"{x + width - 0.5 - gap:.2f}"
        paths[opacity, group].append(f"M{left},{y - 0.4:.1f}H{right}V{y + 0.4:.1f}H{left}Z")
    return [
        path(marks, yref="y2", fillcolor=group_colour(group), opacity=opacity, line={"width": 0})
        for (opacity, group), marks in paths.items()
    ]


def _leaf_targets(result: Result, row: Ints) -> Spec:
    """Invisible points on the marks, to point at and click."""
    order = result.sweep.hierarchy.order
    return {
        "type": "scatter",
        "mode": "markers",
        "marker": {"maxdisplayed": 1, "opacity": 0},
        "y": row[order],
        "yaxis": "y2",
        "customdata": order,
        "hovertext": hover_texts(result)[order],
        "hoverinfo": "text",
        "hoverlabel": {"bgcolor": "white", "font": {"color": "black"}},
    }


def _merges(result: Result) -> pd.DataFrame:
    tree = result.sweep.hierarchy
    names = np.array([*result.items.ids, *(f"merge {i + 1}" for i in range(tree.leaves - 1))])
    left, right = names[tree.children.T]
    merges = {"merge": names, "distance": tree.height, "members": tree.size}
    return pd.DataFrame(merges)[tree.leaves :].assign(left=left, right=right)
