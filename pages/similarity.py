"""Which modules behave alike?"""

from functools import partial

import streamlit as st

from core.kinds.modules import similarity_of
from core.modules import findings
from pages.widgets import loading, outcome_forms, similar, text, workspace
from pages.widgets.work import lazy_tabs, progress

space = workspace.current()
analysis = loading.require_data(
    space,
    "Similarity",
    "Load a table of outcomes, such as courses, students and grades, to see which modules behave "
    "alike and which one is odd.",
    "modules",
)
outcome_forms.settle_pairs(space, analysis)
with progress():
    found = similarity_of(analysis.dataset, analysis.settings)
st.sidebar.html('<p class="lk-quiet">A <b>module</b> gives outcomes, like a course or a test.</p>')

with progress():
    odd = findings.oddest(found)
header = st.container()
panels = {
    "Anomalies": similar.anomalies,
    "How good it is": similar.quality,
    "Nearest modules": similar.nearest,
    "Likely pairs": similar.likely,
    "Known pairs": similar.known,
    "Notes": lambda *_: text.bullets(analysis.dataset.items(analysis.settings).notes),
}
# Chosen once, since another default would close the tab in which a pair was just marked.
first = space.view.setdefault("first-tab", "Anomalies" if odd else "Known pairs")
lazy_tabs("similarity", {name: partial(f, space, analysis) for name, f in panels.items()}, first)
# The test is slow, so it starts once the rest is drawn.
with header:
    title = st.container()
    verdict = similar.later(space, found, "verdict", partial(findings.verdict, found))
    with title:
        if odd:
            text.headline(odd, f"{verdict[0]}. {findings.caution(found)}" if verdict else "")
        else:
            text.headline(*verdict or ["Testing the learned distance"])
