"""Charts of the learned distance between modules, and of the outcomes behind a pair."""

import numpy as np
import pandas as pd

from ...base.words import told_apart
from ...charts.style import (
    ACCENT,
    GREY,
    GROUP_COLOURS,
    MARK,
    PALE,
    axis,
    line,
    rows_axis,
    rule,
    text,
    texts,
)
from ...model.chart import Chart, Spec
from .quality import CORRELATION, L1
from .similarity import Similarity

HEIGHT = 380
MOST_DOTS = 3_000
MOST_BARS = 12
_SHARE = {"range": [-0.01, 1.02], "tickformat": ".0%"}
_PLAIN = {L1: "dot", CORRELATION: "dash"}


def roc_curves(found: Similarity) -> Chart:
    quality, in_use = found.quality, list(found.learners)[-1]
    faint = {"color": GREY, "width": 0.7}
    traces = [line([0, 1], [0, 1], GREY, line=faint, hoverinfo="skip", showlegend=False)]
    for place, (name, area) in enumerate(quality.auc.itertuples(index=False)):
        curve = quality.curves[quality.curves["scoring"] == name]
        colour = ACCENT if name == in_use else GREY if name in _PLAIN else GROUP_COLOURS[place + 3]
        width = 3.5 if name == in_use else 1.8
        traces.append(
            line(
                curve["false positive rate"].to_numpy(),
                curve["true positive rate"].to_numpy(),
                colour,
                line={"color": colour, "width": width, "dash": _PLAIN.get(name, "solid")},
                name=f"{name}: {area:.0%}",
                legendrank=round(1000 * (1 - area)) + 1,
                hovertemplate=f"{name}<br>%{{y:.0%}} of known pairs, %{{x:.0%}} of the others"
                "<extra></extra>",
            )
        )
    layout = {
        "xaxis": axis("Other pairs called similar", **_SHARE),
        "yaxis": axis("Known pairs found", **_SHARE),
        "showlegend": True,
        "legend": {"x": 0.99, "y": 0.02, "xanchor": "right", "yanchor": "bottom"},
    }
    hint = (
        "The nearer the top left, the better, and the thick one is in use. Its percentage is how "
        "often a known pair ranks above another (AUC)."
    )
    return Chart("On modules that it never saw", hint, traces, layout, quality.curves, HEIGHT)


def feature_bars(found: Similarity) -> Chart:
    table = found.importance.head(MOST_BARS)
    hover = [
        f"<b>{feature}</b><br>{100 * lost:z.1f} points lost. Alone, it scores {alone:.0%}."
        for feature, _, lost, alone in table.itertuples(index=False)
    ]
    bars = _bars(100 * table["importance"].clip(lower=0), hover)
    layout = {
        "xaxis": axis("Percentage points lost", rangemode="tozero"),
        "yaxis": rows_axis(table["feature"], 52),
    }
    hint = (
        "How much worse it does when one clue is scrambled. “Adjusted” first removes how hard each "
        f"module is, and how well each {found.graph.outcomes.taker} does in general."
    )
    return Chart("What it goes by", hint, [bars], layout, found.importance, HEIGHT)


def anomaly_bars(found: Similarity, chosen: str | None = None) -> Chart:
    table = found.anomalies.head(MOST_BARS)
    hover = [
        f"<b>{text(module)}</b><br>Score {score:.2f}"
        for module, score in zip(table["module"], table["score"], strict=True)
    ]
    bars = _bars(table["score"], hover) | {"customdata": table["module"].tolist()}
    if chosen is not None:
        bars["marker"] = {"color": [ACCENT if m == chosen else PALE for m in table["module"]]}
    layout = {
        "xaxis": axis("Score", range=[0, 1]),
        "yaxis": rows_axis(table["module"], 36),
        "shapes": [rule("x", found.anomalies["score"].median(), MARK)],
    }
    hint = "How far each is from its known partners. The dashed line is the usual."
    return Chart("Most unusual", hint, [bars], layout, table, HEIGHT, "Click a bar.")


def shared_outcomes(found: Similarity, a: str, b: str) -> Chart:
    table, outcomes = found.shared_outcomes(a, b), found.graph.outcomes
    scale, takers = outcomes.scale, outcomes.takers
    drawn = table.sample(MOST_DOTS, random_state=0) if len(table) > MOST_DOTS else table
    x, y, tokens = (drawn[name].to_numpy() for name in ("a", "b", "count"))
    ends = [min(x.min(), y.min()), max(x.max(), y.max())]
    largest = 24 if len(drawn) < 150 else 14
    traces = [
        line(ends, ends, GREY, line={"color": GREY, "dash": "dash", "width": 1}, hoverinfo="skip"),
        {
            "type": "scatter",
            "mode": "markers",
            "x": x,
            "y": y,
            "text": tokens.tolist(),
            "marker": {
                "color": ACCENT,
                "opacity": 0.7,
                "size": np.maximum(largest * np.sqrt(tokens / max(tokens.max(), 6)), 3),
                "line": {"width": 0},
            },
            "hovertemplate": "%{x} and %{y}<br>" + takers.capitalize() + ": %{text}<extra></extra>",
        },
    ]
    ticks = {"tickvals": list(range(len(scale))), "ticktext": texts(scale, 20)} if scale else {}
    across, up = texts([a, b], 44)
    layout = {"xaxis": axis(across, **ticks), "yaxis": axis(up, **ticks)}
    hint = (
        f"The {table['count'].sum():,} {takers} with an outcome in both; a larger dot holds "
        "more. If the modules are alike, the dots rise to the right."
    )
    if len(drawn) < len(table):
        hint += " A sample is drawn."
    return Chart(" and ".join(told_apart([a, b], 34)), hint, traces, layout, table, HEIGHT)


def _bars(lengths: "pd.Series[float]", hover: list[str]) -> Spec:
    return {
        "type": "bar",
        "orientation": "h",
        "x": lengths.to_numpy(),
        "marker": {"color": ACCENT},
        "hovertext": hover,
        "hoverinfo": "text",
    }
