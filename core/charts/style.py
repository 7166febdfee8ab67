"""The style that all charts share."""

import html
from collections.abc import Iterable
from typing import Any

from ..base.words import shortened, told_apart
from ..model.chart import Spec

# The first seven are Okabe and Ito's, which colour-blind readers can tell apart.
GROUP_COLOURS = (
    "#1f7fc4", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#b5a800",
    "#7b61c9", "#8c6d46", "#e0607e", "#3f6f78", "#8fbf4d", "#a8456f", "#4d5fe0",
    "#f09c7a", "#2bbdb4", "#6b7d1f", "#b78fe8", "#b03a2e", "#7d9bbd",
)  # fmt: skip
LABEL_COLOURS = (
    "#6f63bb", "#44aa99", "#cc6677", "#c9b458", "#117733", "#88ccee", "#aa4499", "#999933",
)  # fmt: skip
SYMBOLS = (
    "circle", "square", "diamond", "triangle-up", "cross", "triangle-down", "star", "pentagon",
    "hourglass",
)  # fmt: skip
# Greys that read on both a light and a dark page.
GREY = "#8a919c"
FAINT = "rgba(138,145,156,0.22)"
ACCENT = "#12908e"
PALE = "rgba(18,144,142,0.28)"
MARK = "#d55e00"
"""For a line that must show on top of bars."""
MOST_MARKS = 400
"""Browsers redraw this many separate marks at once. More are merged, or drawn as one path."""


def axis(title: str = "", **options: Any) -> Spec:
    style = {"automargin": True, "gridcolor": FAINT, "zeroline": False, "showgrid": True}
    return style | {"title": {"text": title, "standoff": 6}} | options


def k_axis(most: int) -> Spec:
    """Plotly would put ticks between the whole numbers of a short axis."""
    ticks = {"dtick": 1} if most <= 12 else {"nticks": 12}
    return axis("Number of groups", showgrid=False, tickformat="d", **ticks)


def line(x: Any, y: Any, colour: str, **options: Any) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": x,
        "y": y,
        "line": {"color": colour, "width": 2},
    } | options


def band(x: Any, low: Any, high: Any, name: str) -> Spec:
    outline = [*x, *x[::-1]], [*low, *high[::-1]]
    return line(*outline, FAINT, fill="toself", fillcolor=FAINT, name=name, hoverinfo="skip")


def rule(direction: str, at: float, colour: str = GREY) -> Spec:
    """A dashed line across the plot, at a value of the axis "x" or "y"."""
    across = "y" if direction == "x" else "x"
    ends = {f"{direction}0": at, f"{direction}1": at, f"{across}0": 0, f"{across}1": 1}
    style = {"color": colour, "width": 1.5, "dash": "dash"}
    return {"type": "line", f"{across}ref": "paper", "line": style, **ends}


def path(pieces: Iterable[str], **style: Any) -> Spec:
    """One shape from pieces of an SVG path, in the units of the axes."""
    # Plotly never clears the layer "between", so old shapes would stay when there are fewer.
    return {"type": "path", "path": "".join(pieces), "layer": "below", **style}


def group_colour(group: int) -> str:
    return GREY if group < 0 else GROUP_COLOURS[group % len(GROUP_COLOURS)]


def marker_symbol(number: int) -> str:
    return "x-thin-open" if number < 0 else SYMBOLS[number % len(SYMBOLS)]


def text(value: object, most: int = 60) -> str:
    """Users' text, shortened and safe to put in a figure, where Plotly would render HTML."""
    return html.escape(shortened(str(value), most), quote=False).replace("%{", "%&#123;")


def texts(values: Iterable[object], most: int) -> list[str]:
    """As `text`, for names that stand together and must stay distinct."""
    return [text(name, most) for name in told_apart([*map(str, values)], most)]


def names_axis(names: Iterable[object], most: int, **options: Any) -> Spec:
    """A name at each of the positions 0, 1, 2 and so on."""
    ticks = texts(names, most)
    return axis(showgrid=False, ticks="", tickvals=[*range(len(ticks))], ticktext=ticks) | options


def rows_axis(names: Iterable[object], most: int) -> Spec:
    """For horizontal bars, the first at the top."""
    return names_axis(names, most, autorange="reversed", ticklabelstandoff=5)
