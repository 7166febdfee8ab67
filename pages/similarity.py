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

# In a container, so that the tabs keep their place when the progress bar goes.
with st.container():
    verdict = similar.later(space, found, "verdict", partial(findings.verdict, found))
    text.headline(*verdict or ("Testing the learned distance", "Meanwhile, you can look around."))
panels = {
    "How good it is": similar.quality if verdict else similar.waiting,
    "Anomalies": similar.anomalies if verdict else similar.waiting,
}
panels = (panels if found.learned else {}) | {
    "Nearest modules": similar.nearest,
    "Likely pairs": similar.likely,
    "Known pairs": similar.known,
    "Notes": lambda *_: text.bullets(analysis.dataset.items(analysis.settings).notes),
}
lazy_tabs("similarity", {name: partial(draw, space, analysis) for name, draw in panels.items()})
