"""Whose session is it?"""

from functools import partial

import streamlit as st

from core.identification import identification
from pages.widgets import identifying, loading, text, workspace
from pages.widgets.work import lazy_tabs, progress

space = workspace.current()
analysis = loading.require_data(
    space, "Who's this?", "Load a log to see how well a session gives away its owner.", "people"
)
minimums = st.sidebar.container()
found = None
try:
    with progress():
        found = identification(analysis.dataset, analysis.settings)
        headline = found.headline
finally:
    # Also when there are too few sessions, since lower minimums may be the remedy.
    with minimums:
        identifying.minimums(analysis, found)

text.headline(headline, found.reason)
space.sections[st.session_state["page"]] = partial(identifying.report_section, space, found)
panels = {
    "How identifiable": identifying.accuracy,
    "Sessions with no owner": identifying.unknown,
    "Unusual sessions": identifying.unusual,
    "What neighbours use": identifying.neighbours,
    "The study's method": identifying.study,
    "Notes": lambda _, found: text.bullets(found.notes),
}
lazy_tabs("identify", {name: partial(draw, space, found) for name, draw in panels.items()})
