"""Hides people in texts: authors, parts of their names, addresses and mentions."""

import re
from collections.abc import Callable
from dataclasses import replace

from ..pseudonyms import Pseudonyms
from ..read.texts.messages import Messages
from ..read.tidying import named_like_bots

SOMEONE = "[name]"


def text_mask(pseudonyms: Pseudonyms) -> Callable[[str], str]:
    """Keywords are single words, so each part of a name is hidden too."""
    names = list(pseudonyms.by_name)
    people = (name for name, bot in zip(names, named_like_bots(names), strict=True) if not bot)
    parts = {
        part
        for name in people
        for part in re.findall(r"[^\W\d_]{3,}", name.partition("@")[0].lower())
    }

    def mask(text: str) -> str:
        text = re.sub(r"\S*@[\w.-]+|(?<=\d from )[\w.-]+(?=/)", SOMEONE, pseudonyms.mask(text))
        return re.sub(
            r"(?<!person-)[^\W\d_]+",
            lambda word: SOMEONE if word[0].lower() in parts else word[0],
            text,
        )

    return mask


def mask_authors(messages: Messages, pseudonyms: Pseudonyms) -> Messages:
    authors = messages.rows["author"]
    masked = authors.map({name: pseudonyms.of_person(name) for name in authors.dropna().unique()})
    notes = tuple(map(pseudonyms.mask_quoted, messages.notes))
    return replace(messages, rows=messages.rows.assign(author=masked), notes=notes)
