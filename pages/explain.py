"""What makes the groups so, and who does not fit?"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.findings.explain import finding as explaining
from core.findings.explain.misfits import check_label, second_opinions
from core.findings.work.matrix import who_does_what
from core.findings.work.work import Work
from core.kinds.people.kind import PEOPLE
from core.model.finding import Card
from pages.components import answers, grouping, loading, text
from pages.components.binding import bound
from pages.components.waiting import later
from pages.panels import group_models, newcomers, person, side_by_side
from pages.state.session import current_workspace

workspace, analysis = current_workspace(), loading.require_data()
result = grouping.with_controls(analysis)
finding = explaining.finding(result)
grouping.title_bar(result, lambda: text.headline(finding.headline, finding.lead))


def rename(card: Card) -> None:
    if card.title not in result.names[:-1]:
        return
    group = result.names.index(card.title)
    with st.popover("Rename", type="tertiary"):
        st.text_input(
            f"Name of group {group + 1}",
            max_chars=200,
            help="Clear it to get the automatic name back.",
            **bound(f"name-{group}", card.title, partial(grouping.rename, result, [group])),
        )


def groups() -> None:
    answers.show(finding.sections["Groups"](), beside=rename)
    if result.kind is PEOPLE and result.k:
        answers.show([who_does_what(Work.of(result).activities, result)])


def misfits() -> None:
    answers.show(explaining.unusual(result))
    if not result.labels:
        text.section("Labels that may not fit", "Add known labels on the Data page to check them.")
        return
    label, opinions = grouping.known_label(analysis, result.labels, width=220), None
    if len(check_label(result, label).table):
        ask = partial(second_opinions, analysis.dataset, result, label)
        key = result.sweep.space, label, result.settings.merged_labels
        opinions = later("opinions", key, lambda: ask(trees=True))
        opinions = ask(trees=False) if opinions is None else opinions
    answers.show(explaining.doubtful_labels(result, label, opinions))


OF_KIND = {"people": {"Group models": group_models.show, "New people": newcomers.show}}
panels: dict[str, Callable[[], object]] = {
    "Groups": groups,
    "Misfits": misfits,
    f"One {result.items.noun}": lambda: person.show(workspace, result),
    "Side by side": lambda: side_by_side.show(workspace, result),
    **{
        name: partial(show, analysis, result)
        for name, show in OF_KIND.get(result.kind.key, {}).items()
    },
}
answers.tabs("explain", finding, panels)
