"""A card per group."""

import re
from functools import partial
from html import escape

import streamlit as st

from core.explain.cards import HINT, Card, cards, featureless
from core.figures.chart import group_colour
from core.result import Result
from core.words import count

from . import text
from .workspace import Analysis, bound

PER_ROW = 2
MOST_BLANK = 4
BLANK = "No single trait clearly sets most of this group apart from the others."


def show(analysis: Analysis, result: Result) -> None:
    found, items = cards(result), result.items
    if not found:
        text.quiet("No groups were found. Try a larger radius, a smaller size or another method.")
        return
    blank = sum(not card.traits for card in found)
    shown = [card for card in found if card.traits or blank <= MOST_BLANK]
    for start in range(0, len(shown), PER_ROW):
        row = shown[start : start + PER_ROW]
        for place, card in zip(st.columns(len(row), border=True), row, strict=True):
            with place:
                _card(analysis, result, card)
    if blank > MOST_BLANK:
        text.quiet(featureless(found))
    if ungrouped := int((result.groups < 0).sum()):
        text.quiet(f"In no group: {count(ungrouped, items.noun, items.plural)}.")
    text.quiet(HINT)


def _card(analysis: Analysis, result: Result, card: Card) -> None:
    with st.container(horizontal=True, wrap=False):
        st.html(
            f'<h3 class="lk-section">{text.dot(group_colour(card.group))}{escape(card.name)}</h3>'
            f'<p class="lk-quiet">{escape(card.about)}</p>'
        )
        with st.popover("Rename", type="tertiary"):
            st.text_input(
                f"Name of group {card.group + 1}",
                max_chars=200,
                help="Clear it to get the automatic name back.",
                **bound(
                    f"name-{card.group}",
                    card.name,
                    partial(analysis.rename, result, [card.group]),
                ),
            )
    lines = "".join(f"<li>{_stressed(sentence)}</li>" for sentence in card.traits or [BLANK])
    st.html(f'<ul class="lk-notes">{lines}</ul>')


def _stressed(sentence: str) -> str:
    return re.sub("“(.*?)”", r"“<b>\1</b>”", escape(sentence))
