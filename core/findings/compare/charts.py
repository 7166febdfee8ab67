"""Figures that set distances, settings or models side by side."""

from collections.abc import Mapping

import pandas as pd

from ...charts.grids import table_grid
from ...charts.style import GROUP_COLOURS, axis, band, k_axis, line, rule
from ...model.chart import Chart, Spec

DASHES = ("solid", "dash", "dot")


def score_curves(
    curves: pd.DataFrame, score: str, names: Mapping[str, str], label: str, k: int
) -> Chart:
    """ "purity" or "AMI" against k, a line per distance. A point's `customdata` is its k.

    `names` has every distance, drawn or not, so that each keeps its colour as others arrive.
    """
    traces = []
    if score == "purity":
        chance = curves.groupby("k").agg({"chance low": "min", "chance high": "max"})
        traces.append(band(chance.index, chance["chance low"], chance["chance high"], "Chance"))
    for number, (key, name) in enumerate(names.items()):
        own = curves[curves["distance"] == key]
        if len(own):
            ks, colour = own["k"].to_numpy(), GROUP_COLOURS[number]
            trace = line(ks, own[score].to_numpy(), colour, name=name, customdata=ks)
            trace["line"]["dash"] = DASHES[number // 3 % len(DASHES)]
            mode = "lines" if len(own) > 1 else "markers"
            traces.append(trace | {"mode": mode, "hovertemplate": "%{y:.2f}"})
    hints = {
        "purity": "The share who have their group's most common label. It rises with the number of "
        "groups by itself, so it counts only above the grey band of shuffled labels.",
        "AMI": "How well the groups match the label: 0 is chance and 1 a full match, at any number "
        "of groups (adjusted mutual information).",
    }
    layout = {
        "xaxis": k_axis(max(curves["k"], default=k)),
        "yaxis": axis(range=[0, 1.04]) if score == "purity" else axis(rangemode="tozero"),
        "shapes": [rule("x", k)],
        "showlegend": True,
        "legend": {"traceorder": "normal"},
        "hovermode": "x unified",
    }
    title = f"Purity for “{label}”" if score == "purity" else f"Match with “{label}”"
    return Chart(title, f"{hints[score]} Click to choose a number.", traces, layout, curves, 320)


def dbscan_grid(runs: pd.DataFrame, distance: str) -> Chart:
    """A cell's `customdata` is its row in `runs`."""
    scored = "AMI" in runs
    words = runs["groups"].map(lambda k: f"{k} group{'s' * (k != 1)}")
    words += runs["in no group"].map("<br>{:.0%} in none".format)
    if scored:
        words += runs["AMI"].map(lambda ami: f"<br>Match {round(ami, 2) + 0.0:.2f}")
    cells = runs.assign(words=words, row=range(len(runs)), grouped=1 - runs["in no group"])

    def spread(column: str) -> pd.DataFrame:
        return cells.pivot(index="smallest group", columns="radius", values=column)

    tint = spread("AMI" if scored else "grouped").rename(columns="{:.3g}".format)
    hint = (
        f"Stronger cells {'match the label better' if scored else 'leave fewer in no group'}. "
        "Trust groups that last across neighbouring cells. Click a cell to use its settings."
    )
    pickable: Spec = {"customdata": spread("row").to_numpy().tolist(), "hoverinfo": "none"}
    chart = table_grid(tint, spread("words"), f"DBSCAN on “{distance}”", hint, zmax=1, **pickable)
    layout = {
        "xaxis": chart.layout["xaxis"] | {"title": {"text": "Radius", "standoff": 6}},
        "yaxis": chart.layout["yaxis"] | {"title": {"text": "Smallest group", "standoff": 6}},
    }
    return Chart(chart.title, hint, chart.traces, layout, runs, height=70 + 62 * len(tint))
