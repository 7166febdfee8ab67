"""One person's activity over time."""

import pandas as pd

from ...charts.style import GREY, LABEL_COLOURS, axis, text, texts
from ...model.chart import Chart

NAMED = 6


def timeline(table: pd.DataFrame) -> Chart:
    """`table` has a row per period and a column per activity, commonest first."""
    period, dated = str(table.index.name), isinstance(table.index, pd.DatetimeIndex)
    layers = [
        (str(name), table[name], colour)
        for name, colour in zip(table.columns[:NAMED], LABEL_COLOURS, strict=False)
    ]
    if len(table.columns) > NAMED:
        rest = table.iloc[:, NAMED:]
        layers.append((f"{rest.shape[1]:,} more", rest.sum(axis=1), GREY))
    names = texts([name for name, *_ in layers], 24)
    traces = [
        {
            "type": "bar",
            "name": short,
            "x": list(table.index.astype(str) if dated else table.index),
            "y": events.to_numpy(),
            "marker": {"color": colour, "line": {"width": 0}},
            "hovertemplate": f"{text(name)}<br>%{{x}}: %{{y:,}}<extra></extra>",
        }
        for short, (name, events, colour) in zip(names, layers, strict=True)
    ]
    layout = {
        "barmode": "stack",
        "bargap": 0.1,
        "showlegend": True,
        "xaxis": axis("" if dated else "Session", showgrid=False),
        "yaxis": axis("Events"),
        "legend": {"font": {"size": 11}},
    }
    return Chart(
        "Activity over time" if dated else "Activity by session",
        f"Events per {period}. A lasting change of colours may be a change of role.",
        traces,
        layout,
        table.reset_index(allow_duplicates=True),
    )
