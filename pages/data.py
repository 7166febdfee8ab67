"""What did I load?"""

from collections.abc import Callable

import streamlit as st

from core.dataset import MIN_ITEMS
from core.errors import InputError
from core.kinds import KINDS
from core.read.texts.columns import text_table
from pages.widgets import (
    loading,
    outcome_forms,
    reading,
    text,
    text_forms,
    tidying,
    welcome,
    workspace,
)
from pages.widgets.places import FIRST_PAGES
from pages.widgets.workspace import Analysis, Workspace, bound

PREVIEW_ROWS = 200
FORMS: dict[str, dict[str, Callable[[Workspace, Analysis], None]]] = {
    "people": {
        "Columns": reading.columns_form,
        "Labels": reading.labels_form,
        "Filters": reading.filters_form,
        "Tidying": tidying.form,
    },
    "modules": {
        "Columns": outcome_forms.columns_form,
        "Labels": outcome_forms.labels_form,
        "Known pairs": outcome_forms.pairs_form,
    },
    "texts": {
        "Columns": text_forms.columns_form,
        "Filters": text_forms.filters_form,
        "Tidying": text_forms.tidying_form,
    },
}
NEXT = {"people": "See the groups", "modules": "See what is alike", "texts": "See the topics"}
space = workspace.current()


def title_bar(name: str, line: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            text.headline(name, line)
        with st.popover("Load other data", icon=":material/upload:"):
            loading.ways_in(space)
            loading.examples(space)
            st.button("Forget this data", icon=":material/delete:", on_click=space.forget)
        if space.draft:
            st.button("Go back" if space.loaded else "Discard", on_click=space.discard)
        elif space.loaded:
            next_step(space.loaded)


def next_step(loaded: Analysis) -> None:
    """A repository with one author has nobody to group, but it has topics."""
    dataset, settings = loaded.dataset, loaded.settings
    kind = loaded_kind = dataset.kind(settings).key
    if len(dataset.items(settings).ids) < MIN_ITEMS and "texts" in dataset.kinds(settings):
        kind = "texts"
    if st.button(NEXT[kind], type="primary", icon=":material/arrow_forward:"):
        if kind != loaded_kind:
            loading.open_as(space, kind)
        st.switch_page(FIRST_PAGES[kind])


def counts(loaded: Analysis) -> None:
    figures = loaded.dataset.overview(loaded.settings).figures
    for place, (label, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        place.metric(label, figure)


def details(subject: Analysis) -> None:
    form, preview = st.columns([2, 3], gap="medium")
    kind = subject.dataset.kind(subject.settings).key
    forms = FORMS[kind] | {"File": reading.file_form, "Recipe": loading.recipe_uploader}
    with form:
        st.segmented_control(
            "What to group",
            KINDS,
            format_func=str.capitalize,
            required=True,
            help="One file can hold several: a git history has both people and texts.",
            **bound("kind", kind, space.switch_kind),
        )
        for tab, draw in zip(st.tabs([*forms], key=f"reading-{kind}"), forms.values(), strict=True):
            with tab:
                try:
                    draw(space, subject)
                except InputError:
                    text.quiet("This is available once the log can be read.")
    with preview:
        if space.pseudonyms:
            text.quiet("The file's own rows are hidden while pseudonyms are on.")
        else:
            table = subject.dataset.table(subject.settings)
            cells = (text_table(table) if kind == "texts" else table).cells
            st.dataframe(cells.head(PREVIEW_ROWS), hide_index=True, height=440)


error = loading.settle_draft(space)
if error and space.draft and space.draft.from_file:
    text.problem(f"That file does not fit this data, so nothing changed. {error}")
    space.discard()
elif error and space.draft and not space.draft.has_table:
    text.problem(str(error))
    if error.setting:
        reading.file_form(space, space.draft)
        st.button("Go back", on_click=space.discard)
        st.subheader("Or load something else", anchor=False)
        loading.ways_in(space)
        st.stop()
    space.discard()

if space.draft:
    title_bar(space.draft.name, "Not loaded yet: one thing needs your answer.")
    text.question(str(error))
    details(space.draft)
elif space.loaded:
    title_bar(space.loaded.name, "Check the guessed columns against the preview, then go on.")
    counts(space.loaded)
    details(space.loaded)
    st.subheader("What was guessed and left out", anchor=False)
    text.bullets(space.loaded.dataset.items(space.loaded.settings).notes or ["Nothing."])
else:
    welcome.show(space)
