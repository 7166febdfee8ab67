"""A chart, with its numbers and a line on how to read it."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

Spec = dict[str, Any]


HEIGHT = 300


@dataclass(frozen=True, eq=False)
class Chart:
    """Plain dictionaries, since Plotly's checked objects take longer to build than to draw."""

    title: str
    hint: str
    traces: list[Spec]
    layout: Spec
    numbers: pd.DataFrame
    height: int = HEIGHT
    gesture: str = ""
    """What a click does, said only where the chart can be clicked."""

    @property
    def figure(self) -> Spec:
        """The figure as Plotly's JSON schema has it. `go.Figure(chart.figure)` works."""
        layout = {
            "height": self.height,
            "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "hovermode": "closest",
            "showlegend": False,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "dragmode": False,
        }
        return {"data": self.traces, "layout": layout | self.layout}

    def to_json(self) -> str:
        from plotly.io.json import to_json_plotly

        return str(to_json_plotly(self.figure))
