"""A map of the areas, by who knows each."""

import pandas as pd

from ...base.words import percent
from ...charts.style import FAINT, GROUP_COLOURS, MARK, text
from ...model.chart import Chart
from .dependence import AT_RISK, ORPHANED
from .ledger import Ledger

TITLE = "Who knows what"
MOST_COLOURS = 10


def code_map(ledger: Ledger, dependence: pd.DataFrame) -> Chart:
    """A tile's `customdata` is its area."""
    shares = ledger.shares
    first = shares.drop_duplicates("work").set_index("work")
    table = pd.DataFrame(
        {
            "area": dependence["name"],
            f"{ledger.unit}s": shares.groupby("work")["count"].sum(),
            "knows it best": ledger.name_of(first["person"]),
            "share": first["share"],
            "state": dependence["state"],
        }
    )
    sizes, here = table[f"{ledger.unit}s"], ledger.present[first["person"]]
    known = sizes[here].groupby(table["knows it best"]).sum().nlargest(MOST_COLOURS)
    colours = {
        name: f"{colour}73" for name, colour in zip(known.index, GROUP_COLOURS, strict=False)
    }
    warned = table["state"].isin([AT_RISK, ORPHANED])
    words = [
        f"<b>{text(area, 36)}</b><br>{text(who, 24)}{' (left)' * (not is_here)} {percent(share)}"
        + f"<br>⚠ {state}" * warn
        for (area, _, who, share, state), is_here, warn in zip(
            table.to_numpy(), here, warned, strict=True
        )
    ]
    tiles = {
        "type": "treemap",
        "ids": [*map(str, table.index)],
        "parents": [""] * len(table),
        "labels": words,
        # By the root, or the names of all but the busiest areas would not fit.
        "values": (sizes**0.5).tolist(),
        "customdata": table["area"].tolist(),
        "hovertext": [
            f"{own}<br>{size:,} {ledger.unit}s" for own, size in zip(words, sizes, strict=True)
        ],
        "hoverinfo": "text",
        "marker": {
            "colors": [colours.get(name, FAINT) for name in table["knows it best"]],
            "line": {"color": [MARK if warn else "rgba(0,0,0,0)" for warn in warned], "width": 2},
            "pad": dict.fromkeys("tlrb", 0),
        },
        "tiling": {"pad": 4},
        "pathbar": {"visible": False},
    }
    hint = (
        f"Larger tiles have more {ledger.unit}s. Each names, and has the colour of, whoever did "
        "most there, with recent work counting for more."
    )
    return Chart(TITLE, hint, [tiles], {}, table, 520, "Click a folder to open it.")
