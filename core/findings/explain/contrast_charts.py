"""Two people or groups side by side: their mixes, and where their distance comes from."""

from collections.abc import Sequence
from itertools import chain

import pandas as pd

from ...base.words import told_apart
from ...charts.style import ACCENT, GREY, LABEL_COLOURS, axis, text, texts
from ...kinds.people.distances.parts import ACTIVITY, PACE, RELATION, SEQUENCE
from ...model.chart import Chart, Spec

ROWS = 10
KIND_COLOURS = {ACTIVITY: ACCENT, SEQUENCE: LABEL_COLOURS[0], PACE: GREY, RELATION: ACCENT}
MIX_WORDS = {
    "people": ("activity", "What each does", "Each activity's share of the events"),
    "modules": (
        "trait",
        "How they differ",
        "The share of outcomes that are of each sort, or of modules that have an attribute",
    ),
    "texts": ("word", "The words that each uses", "The share of texts that mention each word"),
}
"""By kind of item: what a row is, the title, and what a bar measures."""


def mix_chart(mix: pd.DataFrame, names: Sequence[str], colours: Sequence[str], kind: str) -> Chart:
    row, title, measure = MIX_WORDS[kind]
    traces = [
        _bars(mix[side], name, colour)
        for side, name, colour in zip(
            ("left", "right"), told_apart(names, 30), colours, strict=True
        )
    ]
    return Chart(
        title,
        f"{measure}, with the widest gaps first.",
        traces,
        _layout(texts(mix.index[:ROWS], 36), "group") | {"bargap": 0.35},
        mix.set_axis(list(names), axis=1).reset_index(names=row, allow_duplicates=True),
        height=_height(mix),
    )


def activities_chart(shares: pd.DataFrame) -> Chart:
    return Chart(
        "Where the distance comes from",
        f"Each activity's share of the distance. {_together(shares.sum(axis=1))}",
        [_bars(shares[kind], kind, tone) for kind, tone in KIND_COLOURS.items() if kind in shares],
        _layout(texts(shares.index[:ROWS], 36), "stack"),
        shares.reset_index(),
        height=_height(shares),
    )


def pairs_chart(shares: "pd.Series[float]", *, in_trees: bool) -> Chart:
    joint, what = " → ", "Steps from one activity to the next that one side takes more."
    if in_trees:
        joint, what = " and ", "Pairs of activities that the process trees relate differently."
    names = texts(chain.from_iterable(shares.index[:ROWS]), 44)
    ticks = [first + joint + second for first, second in zip(names[::2], names[1::2], strict=True)]
    return Chart(
        "The pairs that count most",
        f"{what} {_together(shares)}",
        [_bars(shares, "Share of the distance", KIND_COLOURS[RELATION if in_trees else SEQUENCE])],
        _layout(ticks, "stack") | {"showlegend": False},
        shares.reset_index(),
        height=_height(shares) - 60,
    )


def _together(shares: "pd.Series[float]") -> str:
    return f"Those drawn make up {shares.iloc[:ROWS].sum():.0%} of the whole distance."


def _bars(values: "pd.Series[float]", name: str, colour: str) -> Spec:
    return {
        "type": "bar",
        "orientation": "h",
        "name": text(name, 30),
        "x": values.to_numpy()[:ROWS],
        "y": list(range(min(len(values), ROWS))),
        "marker": {"color": colour},
        "hovertemplate": f"{text(name)}: %{{x:.1%}}<extra></extra>",
    }


def _layout(ticks: list[str], barmode: str) -> Spec:
    rows: Spec = {"tickvals": list(range(len(ticks))), "ticktext": ticks, "ticklabelstandoff": 6}
    legend = {"orientation": "h", "y": 1, "yanchor": "bottom", "traceorder": "normal"}
    return {
        "barmode": barmode,
        "showlegend": True,
        "legend": legend,
        "xaxis": axis(tickformat=".1~%", nticks=6),
        "yaxis": axis(autorange="reversed", showgrid=False, **rows),
    }


def _height(rows: "pd.DataFrame | pd.Series[float]") -> int:
    return 120 + 22 * min(len(rows), ROWS)
