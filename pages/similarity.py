"""Which modules behave alike?"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.findings.similarity import finding
from core.findings.similarity.similarity import Similarity, similarity
from core.kinds.modules.kind import MODULES
from pages.components import loading, text
from pages.components.waiting import later, lazy_tabs, progress
from pages.panels import similar
from pages.state.analysis import Analysis
from pages.state.session import current_workspace

workspace, analysis = current_workspace(), loading.require_data()
st.sidebar.html('<p class="lk-quiet">A <b>module</b> gives outcomes, like a course or a test.</p>')
with progress():
    found = similarity(MODULES.own(analysis.items), analysis.settings)
    odd = finding.oddest(found)
header = st.container()
panels: dict[str, Callable[[Analysis, Similarity], None]] = {
    "Anomalies": similar.anomalies,
    "How good it is": similar.quality,
    "Nearest modules": similar.nearest,
    "Likely pairs": similar.likely,
    "Known pairs": similar.known,
    "Notes": lambda *_: text.bullets(analysis.items.notes),
}
# Chosen once, since another default would close the tab in which a pair was just marked.
first = workspace.view.setdefault("first-tab", "Anomalies" if odd else "Known pairs")
lazy_tabs(
    "similarity", {name: partial(draw, analysis, found) for name, draw in panels.items()}, first
)

# The test is slow, so it starts once the rest is drawn.
with header:
    title = st.container()
    tested = later("similarity-verdict", found, partial(finding.verdict, found))
    with title:
        text.headline(*finding.headline(found, tested))
