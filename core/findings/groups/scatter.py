"""The map of all members, and the silhouette of each."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...charts.style import (
    GREY,
    LABEL_COLOURS,
    MOST_MARKS,
    axis,
    group_colour,
    marker_symbol,
    path,
    rule,
    texts,
)
from ...methods.clustering.maps import mds_map, mds_share
from ...model.chart import Chart, Spec
from ...pipeline.result import Result
from .members import FADED, hover_texts, label_classes, opacities

FEW_SELECTED = 20
CAPTIONED = 40
CAPTION_PIXELS = (70, 32)
DOT_PIXELS = 3
PLOT_PIXELS = (520, 260)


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
    traces, shapes, crowded = [], [], len(points) > MOST_MARKS
    for number in np.unique(classes):
        members = np.flatnonzero(classes == number)
        lit = np.flatnonzero(opacity[members] == 1).tolist()
        marker = {
            "color": colours[number],
            "symbol": marker_symbol(number),
            "size": float(np.clip(90 / len(points) ** 0.5, 4, 11)),
            "opacity": 0.85,
            "line": {"width": 2 * int(number < 0), "color": GREY},
        }
        if crowded:
            # Points that are not displayed can still be pointed at and circled.
            marker |= {"maxdisplayed": 1, "opacity": 1, "size": DOT_PIXELS, "symbol": "square"}
            shapes += _dots(points, members, opacity, colours[number], str(number))
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": names[number],
                "legendgroup": str(number),
                "x": points[members, 0].astype(np.float32),
                "y": points[members, 1].astype(np.float32),
                "customdata": members,
                "marker": marker,
                # Fading by opacity would fade the legend too.
                "selectedpoints": lit if selected else None,
                "unselected": {"marker": {"opacity": FADED}},
                "hovertext": hover[members],
                "hoverinfo": "text",
            }
        )
    bare = {"visible": False}
    layout = {
        "xaxis": bare,
        "yaxis": bare | {"scaleanchor": "x"},
        "showlegend": True,
        "legend": {"orientation": "v", "itemsizing": "constant", "tracegroupgap": 0},
        "dragmode": "lasso",
        "shapes": shapes,
        "annotations": _captions(result, points) if len(points) <= CAPTIONED else [],
    }
    if umap is None:
        hint = f"Near means alike. Two dimensions hold {mds_share(space):.0%} of the differences."
    else:
        hint = "Neighbours are alike. The gaps between islands mean little."
    numbers = result.members[["id", "group"]].assign(x=points[:, 0], y=points[:, 1])
    return Chart("Map", hint, traces, layout, numbers, gesture="Drag around some to select them.")


def _pixel(points: Floats) -> float:
    """About how much of the map one pixel covers."""
    return float((np.ptp(points, axis=0) / PLOT_PIXELS).max())


def _captions(result: Result, points: Floats) -> list[Spec]:
    """A name beside each point that stands alone, and a count where they hide each other."""
    from scipy.sparse.csgraph import connected_components

    box = _pixel(points) * np.array(CAPTION_PIXELS)
    near = (np.abs(points - points[:, None]) <= box).all(axis=2)
    names, (number, heap) = texts(result.items.ids, 18), connected_components(near)
    captions = []
    for members in (np.flatnonzero(heap == one) for one in range(number)):
        # A count above a long chain of neighbours would seem to belong to the top one.
        if (np.ptp(points[members], axis=0) > 2 * box).any():
            continue
        x, y = points[members, 0].mean(), points[members, 1].max()
        words = names[members[0]] if len(members) == 1 else f"{len(members)} {result.items.plural}"
        style = {"showarrow": False, "yshift": 13, "font": {"size": 10}, "opacity": 0.8}
        captions.append({"x": float(x), "y": float(y), "text": words, **style})
    return captions


def _dots(points: Floats, members: Ints, opacity: Floats, colour: str, group: str) -> list[Spec]:
    """Square dots, each a stroke about as long as it is wide."""
    half = DOT_PIXELS / 2 * _pixel(points)
    digits = 2 - int(np.log10(half or 1))
    return [
        path(
            (
                f"M{x - half:.{digits}f},{y:.{digits}f}H{x + half:.{digits}f}"
                for x, y in points[members[opacity[members] == level]].tolist()
            ),
            line={"color": colour, "width": DOT_PIXELS},
            opacity=0.85 * level,
            legendgroup=group,
        )
        for level in np.unique(opacity[members]).tolist()
    ]


def member_silhouettes(result: Result, selected: Collection[str] = ()) -> Chart:
    """A bar's `customdata` is its item's number."""
    values = result.silhouette.values
    everyone = np.lexsort([-values, result.groups % (result.k + 1)])
    # Sorted bars look the same when thinned, as long as each group keeps its best and its worst.
    borders = np.flatnonzero(np.diff(result.groups[everyone]))
    even = np.linspace(0, len(values) - 1, min(len(values), MOST_MARKS)).round().astype(int)
    opacity = opacities(result, selected)
    marked = np.flatnonzero(opacity[everyone] > opacity.min())[:FEW_SELECTED]
    order = everyone[np.unique(np.r_[even, borders, borders + 1, marked])]
    marker = {
        "color": [group_colour(group) for group in result.groups[order]],
        "opacity": opacity[order],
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
        pd.DataFrame(result.members[["id", "group", "silhouette", "runner-up"]].iloc[everyone]),
    )
