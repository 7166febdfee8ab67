"""Shows a finding: its headline, and its sections as tabs."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from core.findings.questions import Question
from core.model.chart import Chart
from core.model.finding import Block, Card, Finding, Heading, Listing, Section

from . import charts, grouping, tables, text
from .loading import require_data
from .waiting import lazy_tabs

Picks = Mapping[str, Callable[[list[Any]], None]]
"""By the title of a chart, what a click on it does."""


def plain_page(question: Question) -> None:
    assert question.answer
    analysis = require_data()
    result = grouping.with_controls(analysis)
    finding = question.answer(result)
    grouping.title_bar(result, lambda: text.headline(finding.headline, finding.lead))
    tabs(question.key, finding)


def tabs(
    key: str, finding: Finding, own: Mapping[str, Callable[[], object] | None] | None = None
) -> None:
    """`own` adds tabs that have controls, or replaces a section's. `None` leaves one out."""
    sections = {title: partial(_section, section) for title, section in finding.sections.items()}
    notes = {"Notes": partial(text.bullets, finding.notes)}
    lazy_tabs(key, {**sections, **(own or {}), **notes})


def show(
    blocks: Sequence[Block],
    picks: Picks | None = None,
    beside: Callable[[Card], None] | None = None,
) -> None:
    """`beside` draws a control next to the title of a card."""
    for block in blocks:
        match block:
            case str():
                text.quiet(block)
            case Heading(title, line):
                text.section(title, line)
            case Listing(rows, title, file) if len(rows):
                if title:
                    text.section(title)
                tables.findings(rows, file)
            case Card():
                _card(block, beside)
            case Chart():
                key = "-".join(re.findall(r"\w+", block.title.lower()))
                charts.show(block, key, (picks or {}).get(block.title))
            case tuple():
                places = st.columns(len(block), border=isinstance(block[0], Card))
                for place, one in zip(places, block, strict=True):
                    with place:
                        show([one], picks, beside)


def _section(section: Section) -> None:
    show(section())


def _card(card: Card, beside: Callable[[Card], None] | None) -> None:
    with st.container(horizontal=True, wrap=False):
        st.html(
            f'<h3 class="lk-section">{text.dot(card.colour)}{escape(card.title)}</h3>'
            f'<p class="lk-quiet">{escape(card.line)}</p>'
        )
        if beside:
            beside(card)
    if points := "".join(f"<li>{escape(point)}</li>" for point in card.points):
        stressed = re.sub("“(.*?)”", r"“<b>\1</b>”", points)
        st.html(f'<ul class="lk-notes">{stressed}</ul>')
