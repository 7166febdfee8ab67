"""Two groups or two items, and what accounts for the distance between them."""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from core.base.arrays import Ints
from core.base.words import group_title
from core.charts.style import LABEL_COLOURS, group_colour
from core.findings.explain import contrast_charts as contrasts
from core.findings.explain.contrast import contrast
from core.pipeline.result import Result
from pages.components import charts, text
from pages.components.binding import viewing
from pages.components.tables import short_names
from pages.state.workspace import Workspace

from .person import in_focus


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    members: Ints
    colour: str


def show(workspace: Workspace, result: Result) -> None:
    left, right = _choose(workspace, result)
    if np.array_equal(left.members, right.members):
        text.quiet("Choose two different ones to compare.")
        return
    found, plural = contrast(result, left.members, right.members), result.items.plural
    who, bars = "They", ""
    if len(left.members) + len(right.members) > 2:
        who, bars = "On average, their members", " Bars show each group's average."
    text.quiet(
        f"{who} are farther apart than {found.rank:.0%} of all pairs of {plural} "
        f"(a distance of {found.distance:,.2f}).{bars}"
    )
    names, colours = [left.name, right.name], [left.colour, right.colour]
    mix = contrasts.mix_chart(found.mix, names, colours, plural)
    if found.by_activity is None or found.by_activity.empty:
        if found.by_activity is not None:
            text.quiet("This distance sees no difference between them.")
        elif result.distance.needs_trees:
            label = result.distance.label
            text.quiet(f"“{label}” cannot be split by activity, so here is the mix instead.")
        charts.show(mix, "mix")
        return
    first, second = st.columns(2)
    with first:
        charts.show(mix, "mix")
    with second:
        charts.show(contrasts.activities_chart(found.by_activity), "distance-by-activity")
    if found.by_pair is not None and len(found.by_pair):
        pairs = contrasts.pairs_chart(found.by_pair, in_trees=result.distance.needs_trees)
        charts.show(pairs, "distance-by-pair")
    if result.distance.needs_trees:
        text.quiet(" ".join(result.distance.notes(result.items, result.settings)))


def _choose(workspace: Workspace, result: Result) -> list[Side]:
    kinds = ["Groups"] * (result.k > 1) + [result.items.plural.capitalize()]
    switch, *places = st.columns([1, 2, 2])
    kind = switch.segmented_control(
        "Compare",
        kinds,
        required=True,
        label_visibility="collapsed",
        **viewing("sides", kinds, kinds[-1] if len(workspace.selected) == 2 else None),
    )
    groups = {group_title(group, result.names[group]): group for group in range(result.k)}
    options = list(groups) if kind == "Groups" else in_focus(workspace, result)
    sides = []
    for number, (place, label) in enumerate(zip(places, ["First", "Second"], strict=True)):
        tie = viewing(f"{label}-{kind}", options, options[number])
        name = place.selectbox(
            label,
            options,
            format_func=short_names(options, 48),
            label_visibility="collapsed",
            **tie,
        )
        if kind == "Groups":
            members = np.flatnonzero(result.groups == groups[name])
            sides.append(Side(name, members, group_colour(groups[name])))
        else:
            sides.append(
                Side(name, np.array([result.items.ids.index(name)]), LABEL_COLOURS[number])
            )
    return sides
