"""Curves to tune by: the silhouette and purity over k, and the k-distances for DBSCAN."""

import numpy as np
import pandas as pd

from ...charts.style import ACCENT, axis, band, k_axis, line, rule
from ...methods.clustering import density
from ...methods.evidence.checks import STABLE, Evidence
from ...model.chart import Chart, Spec
from ...pipeline.result import Result


def silhouette_curve(result: Result) -> Chart:
    """A point's `customdata` is its k."""
    means = pd.Series({k: fit.mean for k, fit in result.sweep.silhouettes.items()})
    suggested = {
        "type": "scatter",
        "mode": "markers",
        "name": "Suggested",
        "x": [result.suggested_k],
        "y": [means[result.suggested_k]],
        "marker": {"symbol": "circle-open", "size": 16, "color": ACCENT, "line": {"width": 2}},
        "hoverinfo": "skip",
    }
    chance, numbers = [], means.rename_axis("k").reset_index(name="silhouette")
    hint = "Higher means tighter, better separated groups."
    if result.evidence:
        bar = result.evidence.scores[["shuffled", "cloud"]].max(axis=1).clip(0, 1)
        chance, numbers = (
            [band(bar.index, 0 * bar, bar, "Chance")],
            numbers.assign(chance=bar.to_numpy()),
        )
        hint = "Higher means better separated groups. Chance can reach the grey band."
        if result.evidence.levels[result.suggested_k] == "clear":
            suggested["name"] = "Suggested: the most groups that are clear"
    return Chart(
        "Silhouette",
        hint,
        [*chance, _over_k(means, "Silhouette", ACCENT) | {"showlegend": False}, suggested],
        _k_layout(result, axis(rangemode="tozero")),
        numbers,
        gesture="Click to choose.",
    )


def stability_curve(result: Result, evidence: Evidence) -> Chart:
    """A point's `customdata` is its k."""
    layout = _k_layout(result, axis(range=[-0.05, 1.04]))
    layout["shapes"].append(rule("y", STABLE, ACCENT))
    return Chart(
        "Stability",
        "How far two random halves of the data give the same groups. Above the line is stable.",
        [_over_k(evidence.scores["stability"], "Stability", ACCENT)],
        layout,
        evidence.scores.assign(verdict=[*evidence.levels.values()]).reset_index(),
    )


def purity_curve(result: Result, label: str) -> Chart:
    """A point's `customdata` is its k."""
    curve = result.purity(label)
    traces = [
        band(curve.index, curve["chance low"], curve["chance high"], "Purity by chance"),
        _over_k(curve["purity"], "Purity", ACCENT),
    ]
    return Chart(
        f"Purity for “{label}”",
        f"Purity counts only above the grey band. These groups match the label at "
        f"{result.ami(label):z.2f}, where 0 is chance and 1 is in full.",
        traces,
        _k_layout(result, axis(range=[0, 1.04])),
        curve.reset_index(),
    )


def k_distance_curve(result: Result) -> Chart:
    """A point's `customdata` is its radius."""
    space, settings = result.sweep.space, result.settings
    radii = density.k_distances(space, settings)
    ranks = np.arange(1, len(radii) + 1)
    hover = "Radius %{y:.3g}<extra></extra>"
    layout = {
        "xaxis": axis(
            f"{result.items.plural.capitalize()}, from crowded to isolated", showgrid=False
        ),
        "yaxis": axis("Radius"),
        "shapes": [rule("y", density.radius(space, settings))],
        "hovermode": "x",
    }
    return Chart(
        "Neighbour distances",
        f"The radius that holds {density.min_size(space, settings)} {result.items.plural}. "
        "A good one lies where the curve bends upwards.",
        [line(ranks, radii, ACCENT, customdata=radii, hovertemplate=hover)],
        layout,
        pd.DataFrame({"rank": ranks, "radius": radii}),
    )


def _over_k(values: "pd.Series[float]", name: str, colour: str) -> Spec:
    ks = values.index.to_numpy()
    hover = "%{y:.2f}"
    style = {"mode": "lines+markers", "marker": {"size": 6}}
    return line(
        ks, values.to_numpy(), colour, name=name, customdata=ks, hovertemplate=hover, **style
    )


def _k_layout(result: Result, y_axis: Spec) -> Spec:
    # Fixed margins spare Plotly a second pass on every change of k.
    fixed = {"automargin": False}
    axes = {
        "xaxis": k_axis(max(result.sweep.partitions, default=result.cut)) | fixed,
        "yaxis": y_axis | fixed,
        "margin": {"l": 40, "r": 8, "t": 34, "b": 42},
    }
    return axes | {"shapes": [rule("x", result.cut)], "showlegend": True, "hovermode": "x"}
