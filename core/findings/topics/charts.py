"""Charts of the effort per topic."""

import pandas as pd

from ...charts.style import FAINT, GREY, LABEL_COLOURS, axis, group_colour, rows_axis, text, texts
from ...kinds.texts.kind import LEFT_OUT, NO_TOPIC
from ...model.chart import HEIGHT, Chart, Spec
from ...read.texts.purposes import OTHER, PURPOSES
from .topics import UNKNOWN, Topics

MOST_ROWS = 20
MOST_COLOURS = 8
DARK = "#565d68"
LEGEND = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"}


def _colour(topics: Topics, name: str, by_purpose: bool = False) -> str:
    if by_purpose:
        return GREY if name == OTHER else LABEL_COLOURS[PURPOSES.index(name)]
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


def effort_by_purpose(topics: Topics) -> Chart:
    shares = topics.purposes
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": shares.to_numpy(),
        "marker": {"color": [_colour(topics, name, by_purpose=True) for name in shares.index]},
        "text": [f"{share:.0%}" for share in shares],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    layout = {
        "xaxis": axis(tickformat=".0%"),
        "yaxis": rows_axis(shares.index, 28),
        "margin": {"l": 8, "r": 36, "t": 8, "b": 8},
    }
    hint = "Told from each one's prefix, files and words. Merges and bots are left out."
    numbers = shares.rename_axis("kind of work").reset_index(name="share")
    return Chart("Kinds of work", hint, [bars], layout, numbers)


def effort_over_time(topics: Topics, *, by_purpose: bool = False) -> Chart:
    table = topics.over_time(by_purpose=by_purpose)
    dated = table.drop(index=UNKNOWN, errors="ignore")
    layout = {
        "xaxis": axis(showgrid=False, type="date"),
        "yaxis": axis(text(topics.measure)),
        "barmode": "relative",
        "bargap": 0.1,
        "showlegend": by_purpose,
        "legend": LEGEND,
    }
    hint = (
        f"A bar per {topics.period}."
        + " It has the colours of the topics, and the smaller ones are grey." * (not by_purpose)
        + " The CSV also has the undated texts." * (UNKNOWN in table.index)
    )
    traces = [
        bars | {"x": list(dated.index), "y": values}
        for bars, values in _stacks(topics, dated, by_purpose)
    ]
    numbers = table.reset_index(allow_duplicates=True)
    return Chart(
        f"{'Kinds of work' if by_purpose else 'Effort'} over time",
        hint,
        traces,
        layout,
        numbers,
        _height(len(table.columns)),
    )


def effort_by(topics: Topics, table: pd.DataFrame, *, by_purpose: bool = False) -> Chart:
    """`table` has a row per author, group of people or area."""
    shown = table[:MOST_ROWS]
    traces = [
        bars | {"orientation": "h", "x": values}
        for bars, values in _stacks(topics, shown, by_purpose)
    ]
    layout = {
        "xaxis": axis(text(topics.measure)),
        "yaxis": rows_axis(shown.index, 28),
        "barmode": "relative",
        "showlegend": True,
        "legend": LEGEND if by_purpose else {"traceorder": "normal"},
    }
    hint = "It shows who worked on what. Counts and lines are no measure of anyone's worth."
    hint = "A commit's effort is parted evenly between its files." if by_purpose else hint
    hint += f" The CSV has all {len(table):,}." * (len(table) > MOST_ROWS)
    title = f"Effort by {table.index.name}"
    return Chart(
        title, hint, traces, layout, table.reset_index(allow_duplicates=True), _height(len(shown))
    )


def _stacks(
    topics: Topics, table: pd.DataFrame, by_purpose: bool
) -> list[tuple[Spec, list[float]]]:
    """The columns come with most effort first. So many colours could not be told apart."""
    if not by_purpose and (
        rest := [name for name in table if name in topics.groups][MOST_COLOURS:]
    ):
        small = table[rest].sum(axis=1).rename(f"{len(rest)} smaller")
        table = pd.concat([table.drop(columns=rest), small], axis=1)
    return [
        (
            {
                "type": "bar",
                "name": short,
                "marker": {"color": _colour(topics, str(name), by_purpose), "line": {"width": 0}},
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
