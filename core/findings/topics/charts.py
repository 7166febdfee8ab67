"""Charts of the effort per topic."""

import pandas as pd

from ...charts.style import FAINT, GREY, axis, group_colour, rows_axis, text, texts
from ...kinds.texts.kind import LEFT_OUT, NO_TOPIC
from ...model.chart import HEIGHT, Chart, Spec
from .topics import UNKNOWN, Topics

MOST_ROWS = 20
MOST_COLOURS = 8
DARK = "#565d68"


def _colour(topics: Topics, name: str) -> str:
    if name in topics.groups:
        return group_colour(topics.groups[name])
    return {LEFT_OUT: FAINT, NO_TOPIC: DARK}.get(name, GREY)


def effort_by_topic(topics: Topics) -> Chart:
    """A bar's `customdata` is its row in the summary."""
    table = topics.summary()
    amounts = table.get("effort", table["texts"]).fillna(0)
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": amounts.to_numpy(),
        "customdata": list(range(len(table))),
        "marker": {"color": [_colour(topics, name) for name in table["topic"]]},
        "text": [f"{share:.0%}" for share in table["share"]],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertemplate": "%{x:,}<extra></extra>",
    }
    layout = {
        "xaxis": axis(text(topics.measure)),
        "yaxis": rows_axis(table["topic"], 28),
        "margin": {"l": 8, "r": 36, "t": 8, "b": 8},
    }
    hint = "No text is in two topics, so the bars add up to the whole."
    return Chart(
        "Effort by topic", hint, [bars], layout, table, _height(len(table)), "Click one to read it."
    )


def effort_over_time(topics: Topics) -> Chart:
    table = topics.over_time()
    dated = table.drop(index=UNKNOWN, errors="ignore")
    layout = {
        "xaxis": axis(showgrid=False, type="date"),
        "yaxis": axis(text(topics.measure)),
        "barmode": "relative",
        "bargap": 0.1,
    }
    hint = (
        f"A bar per {topics.period}, in the colours of the topics. The smaller ones are grey."
        + " The CSV also has the undated texts." * (UNKNOWN in table.index)
    )
    traces = [
        bars | {"x": list(dated.index), "y": values} for bars, values in _stacks(topics, dated)
    ]
    numbers = table.reset_index(allow_duplicates=True)
    return Chart("Effort over time", hint, traces, layout, numbers, _height(len(table.columns)))


def effort_by(topics: Topics, table: pd.DataFrame) -> Chart:
    """`table` has a row per author or group of people."""
    shown = table[:MOST_ROWS]
    traces = [bars | {"orientation": "h", "x": values} for bars, values in _stacks(topics, shown)]
    layout = {
        "xaxis": axis(text(topics.measure)),
        "yaxis": rows_axis(shown.index, 28),
        "barmode": "relative",
        "showlegend": True,
        "legend": {"traceorder": "normal"},
    }
    hint = "It shows who worked on what. Counts and lines are no measure of anyone's worth."
    hint += f" The CSV has all {len(table):,}." * (len(table) > MOST_ROWS)
    title = f"Effort by {table.index.name}"
    return Chart(
        title, hint, traces, layout, table.reset_index(allow_duplicates=True), _height(len(shown))
    )


def _stacks(topics: Topics, table: pd.DataFrame) -> list[tuple[Spec, list[float]]]:
    """The columns come with most effort first. So many colours could not be told apart."""
    if rest := [name for name in table if name in topics.groups][MOST_COLOURS:]:
        small = table[rest].sum(axis=1).rename(f"{len(rest)} smaller")
        table = pd.concat([table.drop(columns=rest), small], axis=1)
    return [
        (
            {
                "type": "bar",
                "name": short,
                "marker": {"color": _colour(topics, str(name)), "line": {"width": 0}},
                "hovertext": [
                    f"{text(name)}<br>{text(row)}: {value:,.10g}"
                    for row, value in values.fillna(0).items()
                ],
                "hoverinfo": "text",
            },
            values.fillna(0).tolist(),
        )
        for short, (name, values) in zip(texts(table.columns, 30), table.items(), strict=True)
    ]


def _height(bars: int) -> int:
    return max(HEIGHT, 50 + 17 * bars)
