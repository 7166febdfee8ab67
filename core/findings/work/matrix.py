"""Who does what: groups or people against work, ordered so that the blocks show."""

from collections.abc import Sequence
from textwrap import wrap

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints, one_hot
from ...base.words import group_title, percent
from ...charts.style import GREY, group_colour, line, names_axis, text
from ...model.chart import Chart, Spec
from ...pipeline.result import Result
from .ledger import Ledger

MOST_ROWS, MOST_PEOPLE = 30, 24
ROW_PIXELS = 21
TITLE = "Who does what"


def who_does_what(ledger: Ledger, result: Result, opened: int | None = None) -> Chart:
    """A column per group, or per member of the group that is `opened`. -1 opens the outliers.

    Where the groups are not real, it has the busiest people. A cell's `customdata` is its group.
    """
    from scipy.sparse import csr_array

    ids, groups, shares = result.items.ids, result.groups, ledger.shares
    counts = csr_array(
        (shares["count"], (shares["person"], shares["work"])),
        (len(ledger.people), len(ledger.names)),
    )[pd.Index(ledger.people).get_indexer(pd.Index(ids))]
    own = counts / np.maximum(counts.sum(axis=1), 1)[:, None]
    unreal = opened is None and result.verdict == "none"
    if opened is None and not unreal:
        alone = np.flatnonzero(groups < 0)[: max(MOST_PEOPLE // 2 - result.k, 0)]
        members = np.hstack([one_hot(groups, result.k), np.arange(len(ids))[:, None] == alone])
        names = [
            *(group_title(g, name) for g, name in enumerate(result.names[:-1])),
            *(ids[i] for i in alone),
        ]
        numbers = np.r_[np.arange(result.k), groups[alone]]
        hint = "The share of a member's work that each row takes, as a mean over the group."
    else:
        people = np.flatnonzero((groups == opened) | unreal)
        order = result.sweep.hierarchy.start[people[: MOST_PEOPLE // (1 + unreal)]].argsort()
        shown = people[order]
        members = np.arange(len(ids))[:, None] == shown
        names, numbers = [ids[i] for i in shown], groups[shown]
        hint = "The share of each person's work that each row takes."
        hint += f" These are the {len(shown)} most active of {len(people):,}." * (
            len(shown) < len(people)
        )
    means = (members / members.sum(axis=0)).T @ own
    return block_chart(means.T, ledger.names, names, numbers, hint, ledger.noun[1])


def block_chart(
    shares: Floats,
    rows: Sequence[str],
    columns: Sequence[str],
    groups: Ints,
    hint: str,
    plural: str,
) -> Chart:
    """`shares` has a row per work. Each column gets the rows that are most its own."""
    used, leader = np.flatnonzero(shares.any(axis=1)), shares.argmax(axis=1)
    top = shares.max(axis=1)
    merit = pd.Series(top * (1.2 - shares.mean(axis=1) / np.maximum(top, 1e-12)))[used]
    turn = merit.groupby(leader[used]).rank(ascending=False, method="first")
    kept = (merit / turn).nlargest(MOST_ROWS).index.to_numpy()
    kept = kept[np.lexsort((-top[kept], leader[kept]))]
    cells, strength = shares[kept], (shares[kept] / top[kept, None]) ** 0.8
    traces = []
    for group in dict.fromkeys(groups.tolist()):
        red, green, blue = bytes.fromhex(group_colour(group)[1:])
        traces.append(
            {
                "type": "heatmap",
                "z": np.where(groups == group, strength, np.nan),
                "zmin": 0,
                "zmax": 1,
                "colorscale": [
                    [end, f"rgba({red},{green},{blue},{0.04 + 0.62 * end})"] for end in (0, 1)
                ],
                "showscale": False,
                "xgap": 2,
                "ygap": 2,
                "hoverinfo": "skip",
            }
        )
    y, x = np.indices(cells.shape).reshape(2, -1)
    words = [f"{share:.0%}" if share >= 0.005 else "·" * bool(share) for share in cells.ravel()]
    hover = [
        f"<b>{text(columns[column])}</b><br>{text(rows[kept[row]])}: {percent(cells[row, column])}"
        for row, column in zip(y, x, strict=True)
    ]
    writing = line(x, y, GREY, mode="text", text=words, customdata=groups[x], hovertext=hover)
    layout = {
        "xaxis": names_axis(columns, 24, side="top", range=[-0.5, len(columns) - 0.5])
        | _wrapped(columns),
        "yaxis": names_axis(
            [rows[row] for row in kept], 40, range=[len(kept) - 0.5, -0.5], ticklabelstandoff=5
        ),
    }
    if len(kept) < len(used):
        hint += (
            f" Of {len(used):,} {plural}, the {len(kept)} most telling are drawn; the CSV has all."
        )
    numbers = pd.DataFrame(shares[used], columns=list(columns))
    numbers.insert(0, "name", [rows[row] for row in used.tolist()], allow_duplicates=True)
    height = 110 + max(ROW_PIXELS * len(kept), 150)
    traces.append(writing | {"hoverinfo": "text"})
    return Chart(TITLE, hint, traces, layout, numbers, height, "Click a group to see its people.")


def _wrapped(names: Sequence[str]) -> Spec:
    """Names stand upright where there is room for a few words, even on the report's narrow page."""
    if (width := 64 // len(names)) < 9:
        return {}
    lines = (wrap(name, width, max_lines=3, placeholder="…") for name in names)
    return {"ticktext": ["<br>".join(map(text, own)) for own in lines], "tickangle": 0}
