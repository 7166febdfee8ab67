"""The group that each person worked like at each time, and the groups' sizes."""

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.periods import into_periods, period_for
from ...base.words import group_title
from ...charts.style import GREY, axis, group_colour, line, names_axis, rule, text, texts
from ...model.chart import Chart, Spec
from .changes import Changes

MOST_PERIODS, MOST_NAMED = 90, 45
AWAY = -2


def states(changes: Changes) -> tuple[Ints, pd.DatetimeIndex]:
    """A row per person and a column per period: their group, or `AWAY`; and the periods' starts."""
    seen = changes.ledger.seen
    times = pd.DatetimeIndex(pd.to_datetime(seen["day"], unit="D"))
    period, starts = into_periods(times, period_for(times, MOST_PERIODS))
    there = np.zeros((len(changes.ledger.people), len(starts)), bool)
    there[seen["person"], period] = True
    days = starts.to_numpy().astype("datetime64[D]").view(np.int64)
    groups = changes.group_on(days + (days[1] - days[0]) // 2)
    return np.where(there[changes.numbers], groups, AWAY), starts


def timeline(changes: Changes, *, movers: bool = False) -> Chart:
    """Everyone, or only the `movers`. They come first, and then the others by group."""
    (cells, starts), result = states(changes), changes.groups
    moved = [*dict.fromkeys(move.change.person for move in changes.found[0])]
    rest = np.setdiff1d(np.arange(len(cells)), moved)
    rest = rest[
        np.lexsort(((cells[rest] != AWAY).argmax(axis=1), result.groups[rest] % (result.k + 1)))
    ]
    order = np.array(moved[:MOST_NAMED] if movers else [*moved, *rest], np.int64)
    named, ids = len(order) <= MOST_NAMED, [result.items.ids[person] for person in order]
    colours = [GREY, *map(group_colour, range(result.k))]
    dates = [*starts.strftime("%Y-%m-%d")]
    heat = {
        "type": "heatmap",
        "x": dates,
        "z": np.where(cells[order] == AWAY, np.nan, cells[order]).astype(np.float32),
        "zmin": -1.5,
        "zmax": result.k - 0.5,
        "colorscale": [
            [(n + end) / len(colours), c] for n, c in enumerate(colours) for end in (0, 1)
        ],
        "showscale": False,
        "ygap": 2 * named,
        "hoverinfo": "skip",
    }
    hover = line([dates[len(starts) // 2]] * len(ids), np.arange(len(ids)), GREY, mode="markers")
    hover |= {
        "marker": {"maxdisplayed": 0, "opacity": 0},
        "hovertext": [*map(text, ids)],
        "hoverinfo": "text",
    }
    layout = {
        "xaxis": axis(type="date", showgrid=False),
        "yaxis": names_axis(ids if named else [], 24, range=[len(ids) - 0.5, -0.5]),
        "hovermode": "y",
        "shapes": _shift_lines(changes),
    }
    hint = (
        f"A row per person, in the colour of the group that they worked like. Grey is like no "
        f"group, and white is a {starts.name} with no events."
    )
    hint += " Dashed lines are shifts of the whole log." * bool(layout["shapes"])
    hint += " Those who changed are at the top." * bool(moved and not movers)
    numbers = pd.DataFrame(
        np.array([*result.names, "", result.names[-1]], object)[cells[order]], columns=dates
    )
    numbers.insert(0, "id", ids)
    height = 60 + 20 * len(ids) if named else 520
    return Chart(
        "Those who changed" if movers else "Everyone",
        hint,
        [heat, hover],
        layout,
        numbers,
        max(height, 110),
    )


def sizes(changes: Changes) -> Chart:
    (cells, starts), result = states(changes), changes.groups
    names = [group_title(group, result.names[group]) for group in [*range(result.k), -1]]
    table = pd.DataFrame(
        {
            name: (cells == g).sum(axis=0)
            for name, g in zip(names, [*range(result.k), -1], strict=True)
        }
    )
    dates = [*starts.strftime("%Y-%m-%d")]
    bars = [
        {
            "type": "bar",
            "name": short,
            "x": dates,
            "y": table[name].to_numpy(),
            "marker": {"color": group_colour(group)},
        }
        for name, short, group in zip(names, texts(names, 30), [*range(result.k), -1], strict=True)
        if table[name].any()
    ]
    layout = {
        "xaxis": axis(type="date", showgrid=False),
        "yaxis": axis("People"),
        "barmode": "stack",
        "bargap": 0.1,
        "showlegend": True,
        "legend": {"traceorder": "normal"},
        "shapes": _shift_lines(changes),
    }
    hint = f"How many worked like each group in each {starts.name}."
    return Chart(
        "The groups over time",
        hint,
        bars,
        layout,
        table.set_axis(dates).rename_axis("from").reset_index(),
    )


def _shift_lines(changes: Changes) -> list[Spec]:
    return [rule("x", 0) | {"x0": day, "x1": day} for day in changes.shifts["date"]]
