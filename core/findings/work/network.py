"""The hand-overs as a figure for a slide, and as files for other tools."""

import re
from collections.abc import Mapping
from xml.etree import ElementTree

import numpy as np
import pandas as pd

from ...base.words import duration
from ...charts.grids import table_grid
from ...charts.style import GREY, line, text, texts
from ...model.chart import Chart, Spec

MOST_ARROWS, MOST_NODES, MOST_PEOPLE = 12, 12, 25
FAINT_SHARE = 0.01
LABEL_SIZE = 0.62, 0.17
WIDTH = 1.9
"""The ring is this much wider than it is high."""


def flow_chart(edges: pd.DataFrame, colours: Mapping[str, str]) -> Chart:
    """`colours` has the nodes in the order that cases reach them. They go clockwise."""
    across = edges[edges["from"] != edges["to"]]
    drawn = across[across["count"] >= FAINT_SHARE * across["count"].sum()].head(MOST_ARROWS)
    names = [name for name in colours if name in {*drawn["from"], *drawn["to"]}]
    angles = np.pi - 2 * np.pi * np.arange(len(names)) / max(len(names), 1)
    points = np.column_stack([WIDTH * np.cos(angles), np.sin(angles)])
    place, traces, notes = dict(zip(names, points, strict=True)), [], list[Spec]()
    steps = np.linspace(0, 1, 60)[:, None]
    for giver, taker, number, wait, back in drawn.itertuples(index=False):
        start, end = place[giver], place[taker]
        bend = (start + end) / 2 + 0.16 * np.array([[0, -1], [1, 0]]) @ (end - start)
        curve = (1 - steps) ** 2 * start + 2 * steps * (1 - steps) * bend + steps**2 * end
        curve = curve[
            np.minimum(*(np.linalg.norm(curve - tip, axis=1) for tip in (start, end))) > 0.14
        ]
        width = 1.2 + 8 * (number / drawn["count"].max()) ** 0.7
        waits = f" · {duration(wait)}" if pd.notna(wait) else ""
        arrow = line(curve[:, 0], curve[:, 1], colours[giver], mode="lines+markers", opacity=0.75)
        arrow["line"]["width"] = width
        arrow["marker"] = {
            "symbol": "arrow-wide",
            "angleref": "previous",
            "size": [0] * (len(curve) - 1) + [9 + 1.3 * width],
            "standoff": 0,
            "line": {"width": 0},
            "opacity": 1,
        }
        hover = f"{text(giver)} → {text(taker)}<br>{number:,}{waits}<br>{back:,} passed back"
        traces.append(arrow | {"hovertext": hover, "hoverinfo": "text"})
        notes.append(_label(_free_spot(curve, notes), f"<b>{number:,}</b>{waits}", colours[giver]))
    within = edges[edges["from"] == edges["to"]].set_index("from")["count"]
    for name, shown, point in zip(names, texts(names, 30), points, strict=True):
        inside = f"<br>{within[name]:,} within" if name in within else ""
        side = 1 if point[1] >= -1e-9 else -1
        notes.append(
            {"x": point[0], "y": point[1], "text": f"<b>{shown}</b>{inside}", "showarrow": False}
            | (
                {"yshift": 16 * side, "yanchor": "bottom" if side > 0 else "top"}
                if abs(point[0]) < 0.8 * WIDTH
                else {
                    "xshift": 18 * np.sign(point[0]),
                    "xanchor": "left" if point[0] > 0 else "right",
                }
            )
        )
    marker = {"size": 26, "color": [colours[name] for name in names], "line": {"width": 0}}
    traces.append(
        line(points[:, 0], points[:, 1], GREY, mode="markers", marker=marker, hoverinfo="skip")
    )
    layout = {
        "xaxis": {"visible": False, "range": [-1.75 * WIDTH, 1.75 * WIDTH]},
        "yaxis": {"visible": False, "range": [-1.45, 1.45]},
        "annotations": notes,
    }
    shown_share = drawn["count"].sum() / max(across["count"].sum(), 1)
    hint = "Each arrow has its number of hand-overs and their median wait, in the giver's colour."
    hint += f" These are {shown_share:.0%} of those between groups." * (len(drawn) < len(across))
    return Chart("Hand-overs between groups", hint, traces, layout, edges, 470)


def _free_spot(curve: np.ndarray, labels: list[Spec]) -> np.ndarray:
    """Near the middle of an arrow, and as clear of the other labels as can be."""
    spots = curve[(np.array([0.45, 0.33, 0.58, 0.22, 0.7, 0.12]) * len(curve)).astype(int)]
    taken = np.array([[label["x"], label["y"]] for label in labels]).reshape(-1, 2)
    room = (abs(spots[:, None] - taken) / LABEL_SIZE).max(axis=2).min(axis=1, initial=1)
    return np.asarray(spots[room.argmax()])


def _label(point: np.ndarray, words: str, colour: str) -> Spec:
    # Fixed colours, since a label must hide the arrows under it on any page.
    look = {"bgcolor": "white", "bordercolor": colour, "font": {"color": "#1d2730"}, "borderpad": 2}
    return {"x": point[0], "y": point[1], "text": words, "showarrow": False, **look}


def people_grid(edges: pd.DataFrame, order: list[str]) -> Chart:
    """Among the people with the most hand-overs, in the `order` given."""
    ends = pd.concat([edges.set_index(end)["count"] for end in ("from", "to")])
    busiest = set(ends.groupby(level=0, sort=False).sum().nlargest(MOST_PEOPLE).index)
    names = [name for name in order if name in busiest]
    among = edges[edges["from"].isin(names) & edges["to"].isin(names)]
    table = among.pivot(index="from", columns="to", values="count").reindex(
        index=names, columns=names
    )
    words = table.map(lambda number: "" if pd.isna(number) else f"{number:.0f}")
    some = f" These are the {len(names)} with the most." * (len(names) < ends.index.nunique())
    chart = table_grid(
        table, words, "Hand-overs between people", f"From each row to each column.{some}"
    )
    chart.traces[0] |= {"z": np.sqrt(table.to_numpy(float)), "zmax": among["count"].max() ** 0.5}
    return chart


def graphml(edges: pd.DataFrame, groups: Mapping[str, str]) -> bytes:
    """A node per person, with their name as `label` and their `group`."""
    root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    keys = {
        "node": {"label": "string", "group": "string"},
        "edge": {"weight": "long", "median_wait": "double", "passed_back": "long"},
    }
    for owner, types in keys.items():
        for name, kind in types.items():
            about = {"id": name, "for": owner, "attr.name": name, "attr.type": kind}
            ElementTree.SubElement(root, "key", about)
    graph = ElementTree.SubElement(root, "graph", edgedefault="directed")

    def add(tag: str, attributes: dict[str, str], *values: object) -> None:
        element = ElementTree.SubElement(graph, tag, attributes)
        for key, value in zip(keys[tag], values, strict=True):
            if str(value) != "nan" or tag == "node":
                ElementTree.SubElement(element, "data", key=key).text = _legal(str(value))

    for name in pd.unique(edges[["from", "to"]].to_numpy().ravel()):
        add("node", {"id": _legal(name)}, name, groups[name])
    for giver, taker, *figures in edges.itertuples(index=False):
        add("edge", {"source": _legal(giver), "target": _legal(taker)}, *figures)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))


def _legal(name: str) -> str:
    """XML has no way to write most control characters."""
    return re.sub("[\x00-\x1f\ufffe\uffff]", lambda found: repr(found[0])[1:-1], name)
