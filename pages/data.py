"""What did I load?"""

from collections.abc import Callable

import streamlit as st

from core.base.errors import InputError
from core.kinds.registry import KINDS
from core.model.settings import Settings
from core.read.texts.columns import text_table
from pages.components import loading, text
from pages.components.binding import bound
from pages.forms import common, events, outcomes, texts, ways_in, welcome
from pages.state.analysis import Analysis
from pages.state.places import FIRST_PAGES
from pages.state.session import current_workspace
from pages.state.workspace import Workspace

PREVIEW_ROWS = 200
FORMS: dict[str, dict[str, Callable[[Workspace, Analysis], None]]] = {
    "people": {
        "Columns": events.columns_form,
        "Labels": events.labels_form,
        "Filters": events.filters_form,
        "Tidying": events.tidying_form,
    },
    "modules": {
        "Columns": outcomes.columns_form,
        "Labels": outcomes.labels_form,
        "Known pairs": outcomes.pairs_form,
    },
    "texts": {
        "Columns": texts.columns_form,
        "Filters": texts.filters_form,
        "Tidying": texts.tidying_form,
    },
}
NEXT = {"people": "See the groups", "modules": "See what is alike", "texts": "See the topics"}

workspace = current_workspace()


def title_bar(name: str, line: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            text.headline(name, line)
        with st.popover("Load other data", icon=":material/upload:"):
            ways_in.ways_in(workspace)
            with st.container(horizontal=True):
                for kind in KINDS:
                    loading.example_button(kind)
            st.button("Forget this data", icon=":material/delete:", on_click=workspace.forget)
        if workspace.draft:
            st.button("Go back" if workspace.loaded else "Discard", on_click=workspace.discard)
        elif workspace.loaded:
            next_step(workspace.loaded)


def next_step(loaded: Analysis) -> None:
    kind = loaded.kind.key
    st.button(
        "See who knows what" if loaded.has_code else NEXT[kind],
        type="primary",
        icon=":material/arrow_forward:",
        on_click=loading.open_as,
        args=[kind, "work" if loaded.has_code else FIRST_PAGES[kind]],
    )


def ask(draft: Analysis, need: InputError) -> None:
    """Whatever else the error hides, the setting that it blames can be cleared."""
    text.question(str(need))
    name = need.setting or ""
    if getattr(draft.chosen, name, None) and getattr(draft.chosen, name) != getattr(Settings, name):
        st.button(
            "Clear that setting", on_click=workspace.propose, kwargs={name: getattr(Settings, name)}
        )


def details(subject: Analysis) -> None:
    form, preview = st.columns([2, 3], gap="medium")
    kind = subject.kind.key
    forms = FORMS[kind] | {"File": common.file_form, "Recipe": ways_in.recipe_uploader}
    with form:
        st.segmented_control(
            "What to group",
            KINDS,
            format_func=str.capitalize,
            required=True,
            help="One file can hold several: a git history has both people and texts.",
            **bound("kind", kind, workspace.switch_kind),
        )
        for tab, draw in zip(st.tabs([*forms], key=f"reading-{kind}"), forms.values(), strict=True):
            with tab:
                try:
                    draw(workspace, subject)
                except InputError:
                    text.quiet("This is available once the log can be read.")
    with preview:
        if workspace.pseudonyms:
            text.quiet("The file's own rows are hidden while pseudonyms are on.")
        else:
            table = subject.dataset.table(subject.chosen)
            rows = (text_table(table) if kind == "texts" else table).head(PREVIEW_ROWS)
            st.dataframe(rows.cells, hide_index=True, height=440)


need = st.session_state["need"]
if workspace.draft and not workspace.draft.has_table:
    text.problem(str(need))
    if need.setting:
        common.file_form(workspace, workspace.draft)
        st.button("Go back", on_click=workspace.discard)
        st.subheader("Or load something else", anchor=False)
        ways_in.ways_in(workspace)
        st.stop()
    workspace.discard()

if workspace.draft:
    title_bar(workspace.draft.name, "Not loaded yet: one thing needs your answer.")
    ask(workspace.draft, need)
    details(workspace.draft)
elif loaded := workspace.loaded:
    title_bar(loaded.name, "Check the guessed columns against the preview, then go on.")
    figures = loaded.dataset.overview(loaded.settings).figures
    for place, (label, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        place.metric(label, figure)
    details(loaded)
    st.subheader("What was guessed and left out", anchor=False)
    text.bullets(loaded.items.notes or ["Nothing."])
else:
    welcome.show(workspace)
