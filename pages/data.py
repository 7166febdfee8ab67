"""What did I load?"""

import streamlit as st

from core.errors import InputError
from core.overview import overview
from pages.widgets import loading, reading, text, tidying, workspace
from pages.widgets.places import GROUPS
from pages.widgets.workspace import Analysis

PREVIEW_ROWS = 200
space = workspace.current()


def welcome() -> None:
    with st.container(width=720):
        st.space("large")
        text.headline("Who works alike?")
        st.write(
            "logkin finds groups of people who work alike in a log that you already have, and "
            "says whether to believe them. Your data stays on this computer."
        )
        loading.ways_in(space)


def title_bar(name: str, line: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            text.headline(name, line)
        with st.popover("Load other data", icon=":material/upload:"):
            loading.ways_in(space)
            st.button("Forget this data", icon=":material/delete:", on_click=space.forget)
        if space.draft:
            st.button("Go back" if space.loaded else "Discard", on_click=space.discard)
        elif st.button("See the groups", type="primary", icon=":material/arrow_forward:"):
            st.switch_page(GROUPS)


def counts(loaded: Analysis) -> None:
    read, people = overview(loaded.dataset, loaded.settings), loaded.dataset.items(loaded.settings)
    left_out = read.actors - len(people.ids)
    figures = {
        "People": f"{len(people.ids):,}" + (f" of {read.actors:,}" if left_out else ""),
        "Events": f"{read.events:,}",
        "Activities": f"{read.activities:,}",
        "Sessions": f"{read.sessions:,}",
        "From": read.first[:10] if read.first else "No times",
        "To": read.last[:10] if read.last else "No times",
    }
    for place, (label, figure) in zip(st.columns(len(figures)), figures.items(), strict=True):
        place.metric(label, figure)


def details(subject: Analysis) -> None:
    form, preview = st.columns([2, 3], gap="medium")
    forms = {
        "Columns": reading.columns_form,
        "Labels": reading.labels_form,
        "Filters": reading.filters_form,
        "Tidying": tidying.form,
        "File": reading.file_form,
        "Recipe": loading.recipe_uploader,
    }
    with form:
        for tab, draw in zip(st.tabs([*forms], key="reading"), forms.values(), strict=True):
            with tab:
                try:
                    draw(space, subject)
                except InputError:
                    text.quiet("This is available once the log can be read.")
    with preview:
        if space.pseudonyms:
            text.quiet("The file's own rows are hidden while pseudonyms are on.")
        else:
            cells = subject.dataset.table(subject.settings).cells
            st.dataframe(cells.head(PREVIEW_ROWS), hide_index=True, height=370)


error = loading.settle_draft(space)
if error and space.draft and not space.draft.has_table:
    text.problem(str(error))
    if error.setting:
        reading.file_form(space, space.draft)
        st.button("Go back", on_click=space.discard)
        st.stop()
    space.discard()

if space.draft:
    title_bar(space.draft.name, "Not loaded yet: one thing needs your answer.")
    text.problem(space.masked(str(error)))
    details(space.draft)
elif space.loaded:
    title_bar(space.loaded.name, "Check the columns beside the preview, then see the groups.")
    counts(space.loaded)
    details(space.loaded)
    st.subheader("What was guessed and left out", anchor=False)
    text.bullets(space.loaded.dataset.items(space.loaded.settings).notes or ["Nothing."])
else:
    welcome()
