"""What makes the groups so, and who does not fit?"""

from collections.abc import Callable

import streamlit as st

from core.evidence.verdict import verdict_words
from core.people.items import People
from pages.widgets import (
    cards,
    group_models,
    grouping,
    loading,
    misfits,
    newcomers,
    person,
    side_by_side,
    text,
    workspace,
)
from pages.widgets.work import lazy_tabs, progress

space = workspace.current()
analysis = loading.require_data(space, "Explain", "Load a log to see what sets its groups apart.")
grouping.sidebar_controls(analysis)
with progress():
    result = analysis.result()
items = result.items

title, tuner = st.columns([3, 2], gap="medium")
with title:
    caution = " So read the differences below as a matter of degree." * (result.verdict == "none")
    text.headline("What sets the groups apart", f"{verdict_words(result).headline}.{caution}")
with tuner:
    grouping.tuner(analysis, result)

panels: dict[str, Callable[[], object]] = {
    "Groups": lambda: cards.show(analysis, result),
    f"One {items.noun}": lambda: person.show(space, result),
    "Side by side": lambda: side_by_side.show(space, result),
    "Misfits": lambda: misfits.show(space, analysis, result),
}
if isinstance(items, People):
    panels["Group models"] = lambda: group_models.show(space, analysis, result)
    panels["New people"] = lambda: newcomers.show(space, analysis, result)
lazy_tabs("explain", panels)
