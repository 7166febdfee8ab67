"""Messages as word counts. Those with the same words are one point with a weight."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...base.arrays import Ints
from ...base.memo import lazy
from ...base.progress import report
from ...model.messages import Messages
from ...read.texts.cleaning import words
from ...read.texts.purposes import OTHER, purpose_of

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LETTERS = (3, 4, 5)
STEM = 5


@dataclass(frozen=True, eq=False)
class Corpus:
    messages: Messages
    point: Ints
    """Per message, the number of its point, or -1 if it is left out or has no words."""
    vocabulary: tuple[str, ...]
    shown_words: tuple[str, ...]
    """The vocabulary, with any name in it hidden if the user asked for that."""
    word: Ints
    """The words of all points, in order. Those of point `p` are `bounds[p]:bounds[p + 1]`."""
    bounds: Ints

    @classmethod
    def of(cls, messages: Messages) -> "Corpus":
        """Points are sorted, so that the order of the rows does not matter."""
        report("Cleaning texts", 0)
        rows = messages.rows
        line, lines = pd.factorize(rows["subject"].where(rows["left_out"] == "", ""))
        cleaned = [tuple(words(text)) for text in lines.tolist()]
        points = sorted(set(cleaned) - {()})
        number = {point: position for position, point in enumerate(points)}
        word, vocabulary = pd.factorize(np.array([w for p in points for w in p], object), sort=True)
        point = np.array([number.get(point, -1) for point in cleaned])[line]
        bounds = np.cumsum([0, *map(len, points)])
        return cls(messages, point, tuple(vocabulary), tuple(vocabulary), word, bounds)

    @lazy
    def reads_like_commits(self) -> bool:
        """Commits say what was done, and the titles of tasks what they are about.

        They are told by the column's name, or because most open with a verb such as "add".
        """
        header, openings = self.messages.columns.text or "", self.word[self.bounds[:-1]]
        if re.search("(?i)commit|message|msg", header):
            return True
        verbs = [
            purpose_of(self.vocabulary[word]) != OTHER
            for word in openings[:: len(openings) // 500 + 1]
        ]
        return not re.search("(?i)title|summary", header) and 2 * sum(verbs) > len(verbs)

    @lazy
    def copies(self) -> Ints:
        return np.bincount(self.point[self.point >= 0], minlength=len(self.bounds) - 1)

    @lazy
    def counts(self) -> "csr_array":
        """A row per point and a column per word."""
        return count_rows(self.word, self.bounds, len(self.vocabulary))

    @lazy
    def first_message(self) -> Ints:
        """Per point, the row of the message that stands for it: the shortest."""
        texts = self.messages.rows["text"]
        order = (
            pd.DataFrame({"length": texts.str.len(), "text": texts})
            .sort_values(["length", "text"])
            .index
        )
        points, first = np.unique(self.point[order], return_index=True)
        return np.asarray(order)[first[points >= 0]]


def count_rows(columns: Ints, bounds: Ints, width: int) -> "csr_array":
    from scipy.sparse import csr_array

    counts = csr_array(
        (np.ones(len(columns)), columns, bounds), (len(bounds) - 1, width), copy=True
    )
    counts.sum_duplicates()
    return counts


def stems(vocabulary: list[str]) -> Ints:
    """Per word, a number for its first letters, which joins most of its forms in any language."""
    return pd.factorize(np.array([word[:STEM] for word in vocabulary], object))[0]


def roots(vocabulary: list[str]) -> Ints:
    """Like `stems`, but it also joins the forms of short English words, such as "fixed"."""
    from snowballstemmer import stemmer

    return pd.factorize(
        np.array([r[: STEM + 1] for r in stemmer("english").stemWords(vocabulary)], object)
    )[0]


def letter_runs(vocabulary: list[str]) -> "csr_array":
    """A row per word, and a column per run of three to five letters."""
    runs = [
        [padded[start : start + n] for n in LETTERS for start in range(len(padded) - n + 1)]
        for padded in (f" {word[:30]} " for word in vocabulary)
    ]
    column, distinct = pd.factorize(np.array([run for own in runs for run in own], object))
    return count_rows(column, np.cumsum([0, *map(len, runs)]), len(distinct))
