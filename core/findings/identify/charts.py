"""Charts of how well sessions identify people."""

import numpy as np
import pandas as pd

from ...charts.style import (
    ACCENT,
    GREY,
    GROUP_COLOURS,
    MARK,
    PALE,
    axis,
    band,
    line,
    names_axis,
    rule,
    text,
)
from ...model.chart import Chart, Spec
from .evaluation import Evaluation
from .study import Study

NAMED_PEOPLE = 30
SHARE = axis(range=[0, 1.03], tickformat=".0%")


def accuracy_by_person(evaluation: Evaluation) -> Chart:
    table = evaluation.by_person.sort_values(["accuracy", "top 3"], ascending=False)
    hover = [
        f"<b>{text(person)}</b><br>{first:.0%} of {tested:,} right, {top:.0%} in the top 3"
        for person, tested, first, top in table.itertuples(index=False)
    ]
    traces = [
        {
            "type": "bar",
            "name": name,
            "y": table[column].to_numpy(),
            "marker": {"color": colour},
            "hovertext": hover,
            "hoverinfo": "text",
        }
        for name, column, colour in (
            ("In the top 3", "top 3", PALE),
            ("First guess", "accuracy", ACCENT),
        )
    ]
    names = table["id"].tolist() if len(table) <= NAMED_PEOPLE else []
    layout = {
        "xaxis": names_axis(names, 15),
        "yaxis": SHARE,
        "barmode": "overlay",
        "showlegend": True,
        "shapes": [rule("y", evaluation.chance, MARK)],
    }
    hint = (
        "The share of each person's later sessions that point to them. The dashed line is chance."
    )
    return Chart("By person", hint, traces, layout, table)


def calibration(evaluation: Evaluation) -> Chart:
    table = evaluation.calibration
    hover = [
        f"{right:.0%} of {n:,} right, at {said:.0%}"
        for said, right, n in table.itertuples(index=False)
    ]
    traces = [
        line(
            [0, 1], [0, 1], GREY, line={"color": GREY, "dash": "dash", "width": 1}, hoverinfo="skip"
        ),
        line(
            table["claimed"].to_numpy(),
            table["right"].to_numpy(),
            ACCENT,
            mode="markers",
            cliponaxis=False,
            marker={
                "size": 5 + 20 * np.sqrt(np.asarray(table["sessions"]) / len(evaluation.truth))
            },
            hovertext=hover,
            hoverinfo="text",
        ),
    ]
    layout = {
        "xaxis": SHARE | {"title": {"text": "Probability given"}},
        "yaxis": SHARE | {"title": {"text": "Really right"}},
    }
    hint = "On the dashed line they mean what they say. A small dot has few sessions."
    return Chart("Can the probabilities be trusted?", hint, traces, layout, table)


def study_charts(study: Study) -> list[Chart]:
    return [
        _classifiers(study.classifiers),
        _curve(study.by_events, "events", "Fewest events per session"),
        _curve(study.by_sessions, "sessions", "Sessions per person"),
    ]


def _classifiers(table: pd.DataFrame) -> Chart:
    traces: list[Spec] = [
        {
            "type": "bar",
            "name": name,
            "x": (rows["granularity"] + "<br>" + rows["weighting"]).tolist(),
            "y": rows["accuracy"].to_numpy(),
            "error_y": {
                "array": (rows["high"] - rows["accuracy"]).to_numpy(),
                "arrayminus": (rows["accuracy"] - rows["low"]).to_numpy(),
                "color": GREY,
            },
            "marker": {"color": colour},
            "hovertemplate": "%{y:.0%}",
        }
        for (name, rows), colour in zip(
            table.groupby("classifier", sort=False), GROUP_COLOURS, strict=False
        )
    ]
    layout = {
        "xaxis": axis(showgrid=False),
        "yaxis": SHARE,
        "showlegend": True,
        "shapes": [rule("y", table["chance"][0])],
    }
    return Chart("Classifier by features", _hint(table, "Whiskers are"), traces, layout, table)


def _curve(table: pd.DataFrame, column: str, title: str) -> Chart:
    x, low, high, accuracy = (
        np.asarray(table[name]) for name in (column, "low", "high", "accuracy")
    )
    traces = [
        band(x, low, high, ""),
        line(x, accuracy, ACCENT, mode="lines+markers", hovertemplate="%{y:.0%}<extra></extra>"),
    ]
    layout = {
        "xaxis": axis(title, tickvals=x, showgrid=False),
        "yaxis": SHARE,
        "shapes": [rule("y", table["chance"][0])],
    }
    return Chart(title, _hint(table, "The band is"), traces, layout, table)


def _hint(table: pd.DataFrame, mark: str) -> str:
    return (
        f"Accuracy for the same {table['people'][0]} people. "
        f"{mark} the 95% interval, and the dashed line chance."
    )
