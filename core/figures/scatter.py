"""The map of all members, and the silhouette of each."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..clustering.maps import mds_map, mds_share
from ..result import Result
from .chart import GREY, LABEL_COLOURS, Chart, axis, group_colour, marker_symbol, rule, texts
from .members import hover_texts, label_classes, opacities


def member_map(
    result: Result,
    label: str | None = None,
    selected: Collection[str] = (),
    umap: Floats | None = None,
) -> Chart:
    """Coloured by group, or by `label`. A point's `customdata` is its item's number."""
    space = result.sweep.space
    points = mds_map(space) if umap is None else umap
    if label:
        classes, names = label_classes(result, label)
        names, colours = [*names, "(unknown)"], [*LABEL_COLOURS, GREY]
    else:
        classes, names = result.groups, result.names
        colours = [*map(group_colour, range(result.k)), GREY]
    names = texts(names, 24)
    hover, opacity = hover_texts(result), opacities(result, selected)
    traces = []
    for number in np.unique(classes):
        members = np.flatnonzero(classes == number)
        marker = {
            "color": colours[number],
            "symbol": marker_symbol(number),
            "size": float(np.clip(90 / len(points) ** 0.5, 4, 11)),
            "opacity": opacity[members] if selected else 0.85,
        }
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": names[number],
                "x": points[members, 0].astype(np.float32),
                "y": points[members, 1].astype(np.float32),
                "customdata": members,
                "marker": marker,
                "hovertext": hover[members],
                "hoverinfo": "text",
            }
        )
    bare = {"visible": False}
    layout = {
        "xaxis": bare,
        "yaxis": bare | {"scaleanchor": "x"},
        "showlegend": True,
        "legend": {"orientation": "v", "itemsizing": "constant"},
        "dragmode": "lasso",
    }
    if umap is None:
        hint = f"Near means alike. Two dimensions hold {mds_share(space):.0%} of the differences."
    else:
        hint = "Neighbours are alike. The gaps between islands mean little."
    numbers = result.members[["id", "group"]].assign(x=points[:, 0], y=points[:, 1])
    return Chart("Map", hint, traces, layout, numbers, gesture="Drag around some to select them.")


def member_silhouettes(result: Result, selected: Collection[str] = ()) -> Chart:
    """A bar's `customdata` is its item's number."""
    values = result.silhouette.values
    order = np.lexsort([-values, result.groups % (result.k + 1)])
    marker = {
        "color": [group_colour(group) for group in result.groups[order]],
        "opacity": opacities(result, selected)[order],
    }
    bars = {
        "type": "bar",
        "y": values[order],
        "customdata": order,
        "marker": marker,
        "hovertext": hover_texts(result)[order],
        "hoverinfo": "text+y",
    }
    layout = {
        "xaxis": axis(showticklabels=False, showgrid=False),
        "yaxis": axis("Silhouette", hoverformat=".2f"),
        "bargap": 0.15 if len(order) <= 150 else 0,
        "shapes": [rule("y", result.silhouette.mean)],
    }
    return Chart(
        "Silhouette of each member",
        "A bar below 0 is closer to another group than to its own. The dashed line is the mean.",
        [bars],
        layout,
        pd.DataFrame(result.members[["id", "group", "silhouette", "runner-up"]].iloc[order]),
    )
