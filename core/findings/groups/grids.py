"""Heat maps: of the distances, and of groups by label."""

import numpy as np
import pandas as pd

from ...charts.grids import table_grid
from ...charts.style import axis, group_colour, texts
from ...model.chart import Chart
from ...pipeline.result import Result

MAX_CELLS = 250
NAMED_ROWS = 40


def distance_grid(result: Result) -> Chart:
    """In dendrogram order. Past `MAX_CELLS` items, a cell shows the mean of neighbours."""
    order = result.sweep.hierarchy.order
    starts = np.linspace(0, len(order), min(len(order), MAX_CELLS), endpoint=False).astype(int)
    sizes = np.diff([*starts, len(order)])
    rows = np.stack(
        [result.sweep.space.matrix[block].mean(axis=0) for block in np.split(order, starts[1:])]
    )
    cells = np.add.reduceat(rows[:, order], starts, axis=1) / sizes
    ids = [
        result.items.ids[item] + (f" and {size - 1} more" if size > 1 else "")
        for item, size in zip(order[starts], sizes, strict=True)
    ]
    # The number keeps names that shorten alike, or look like numbers, apart as categories.
    names = [f"{number + 1}. {name}" for number, name in enumerate(texts(ids, 30))]
    apart = cells[~np.eye(len(cells), dtype=bool)]
    heat = {
        "type": "heatmap",
        "z": cells.astype(np.float32),
        "x": names,
        "y": names,
        "zmin": float(np.quantile(apart, 0.01)),
        "zmax": float(apart.max()),
        "colorscale": "Viridis",
        "reversescale": True,
        "colorbar": {"title": {"text": "Distance"}, "thickness": 12, "outlinewidth": 0},
        "hovertemplate": "%{y}<br>%{x}<br>Distance %{z:.3g}<extra></extra>",
    }
    strip = {
        "type": "bar",
        "yaxis": "y2",
        "x": names,
        "y": np.ones(len(names)),
        "marker": {"color": [group_colour(group) for group in result.groups[order[starts]]]},
        "hoverinfo": "skip",
    }
    layout = {
        "xaxis": axis(type="category", visible=False),
        "yaxis": axis(
            type="category",
            autorange="reversed",
            domain=[0, 0.96],
            showgrid=False,
            ticks="",
            showticklabels=len(names) <= NAMED_ROWS,
        ),
        "yaxis2": {"domain": [0.97, 1], "visible": False},
        "bargap": 0,
    }
    return Chart(
        "Distances",
        "In the dendrogram's order, with groups along the top. A bright square is a set of alike "
        "members.",
        [heat, strip],
        layout,
        pd.DataFrame(cells, index=ids, columns=ids).reset_index(names="id", allow_duplicates=True),
        height=560,
    )


def label_grid(result: Result, label: str) -> Chart:
    table = result.by_label(label)
    hint = (
        "How many members of each group have each label. A good match has one strong cell per row."
    )
    return table_grid(table, table.map("{:,}".format), f"Groups by “{label}”", hint)
