"""One item: its group and neighbours, and for a person their timeline and process tree."""

from html import escape

import streamlit as st

from core.charts.style import group_colour
from core.findings.explain.neighbours import neighbours
from core.findings.explain.person import over_time, personal_model
from core.findings.explain.process_tree import HINT, tree_html
from core.findings.explain.timeline import timeline
from core.kinds.people.kind import PEOPLE
from core.pipeline.result import Result
from pages.components import charts, tables, text
from pages.components.binding import bound
from pages.state.workspace import Workspace


def in_focus(workspace: Workspace, result: Result) -> list[str]:
    """Everyone's id in order, those who are selected first."""
    return sorted(result.items.ids, key=lambda name: (name not in workspace.selected, name))


def show(workspace: Workspace, result: Result) -> None:
    items, ids = result.items, in_focus(workspace, result)
    # A new selection on another page takes over from the choice made here.
    selection, chosen = workspace.view.get("person", (None, None))
    if selection != workspace.selected or chosen not in ids:
        chosen = ids[0]
    picker, about = st.columns([2, 3], vertical_alignment="center")
    picker.selectbox(
        items.noun.capitalize(),
        ids,
        format_func=tables.short_names(ids, 48),
        label_visibility="collapsed",
        **bound(
            "person", chosen, lambda new: workspace.view.update(person=(workspace.selected, new))
        ),
    )
    item = items.ids.index(chosen)
    about.html(_facts(result, item))
    DETAILS.get(result.kind.key, _neighbours)(result, item)


def _person(result: Result, item: int) -> None:
    items = PEOPLE.own(result.items)
    over, near = st.columns(2)
    with over:
        charts.show(timeline(over_time(items, item)), "timeline")
    with near:
        _neighbours(result, item)
    personal = personal_model(items, item, result.settings)
    with st.container(border=True):
        text.section("Process tree", f"{personal.summary} Numbers count events. {HINT}")
        st.html(tree_html(personal.model.tree, personal.counts))


def _facts(result: Result, item: int) -> str:
    group = result.groups[item]
    facts = {
        name: value if isinstance(value, str) else f"{round(value, 2):,.15g}"
        for name, value in result.items.facts.iloc[item].items()
    }
    facts |= result.known.iloc[item].dropna().to_dict()
    chips = "".join(
        f"<span><b>{escape(str(name))}</b> {escape(value)}</span>" for name, value in facts.items()
    )
    name = f"<span>{text.dot(group_colour(group))}{escape(result.names[group])}</span>"
    return f'<div class="lk-chips">{name}{chips}</div>'


def _neighbours(result: Result, item: int) -> None:
    text.section("Nearest neighbours", f"By the distance “{result.distance.label}”, nearest first.")
    tables.findings(neighbours(result, item))


DETAILS = {PEOPLE.key: _person}
"""By kind of data, what there is to show of one item besides its neighbours."""
