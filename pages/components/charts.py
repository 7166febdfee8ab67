"""Puts a chart on the page, and reports clicks on it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.charts.style import text
from core.model.chart import Chart
from core.present.downloads import csv_bytes
from pages.state.places import ASSETS

SCRIPT = (ASSETS / "chart.js").read_text(encoding="utf-8")


def show(
    chart: Chart,
    key: str,
    on_pick: Callable[[list[Any]], None] | None = None,
    *,
    legend: bool = True,
) -> None:
    """`on_pick` gets the `customdata` of the points that were clicked or circled.

    A legend that is left off the page is still in the saved image.
    """

    def picked() -> None:
        if on_pick and (values := st.session_state[key].get("pick")):
            on_pick(values)

    wanted = f"{key}-csv"
    data = {
        "name": key,
        "title": chart.title,
        "safeTitle": text(chart.title),
        "hint": f"{chart.hint} {chart.gesture if on_pick else ''}",
        "height": chart.height,
        "figure": chart.to_json(),
        "csv": csv_bytes(chart.numbers).decode() if st.session_state.pop(wanted, False) else None,
        "legend": legend,
        "pickable": on_pick is not None,
    }
    _mount(
        key=key,
        data=data,
        on_pick_change=picked,
        on_save_change=lambda: st.session_state.update({wanted: True}),
    )


def preload() -> None:
    """Let the browser fetch Plotly before the first chart needs it."""
    _mount(key="preload")


def _mount(**arguments: Any) -> None:
    st.components.v2.component("logkin_chart", js=SCRIPT, isolate_styles=False)(**arguments)
