"""Texts as items to group: each distinct one, or a sample when there are many."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats, Ints, one_hot, ranges
from ...base.errors import InputError
from ...base.memo import lazy
from ...base.weighting import rarity, weighted
from ...base.words import count, numbered_if_repeated, some_of
from ...model.traits import Traits
from ...read.rows.labels import label_people
from ...read.tables.coded import Coded
from .corpus import Corpus, count_rows, letter_runs, roots, stems
from .keywords import word_traits
from .neighbours import nearest_rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_TEXTS = 3_000
VOTERS = 10


@dataclass(frozen=True, eq=False)
class Spelling:
    """The words in use, and how they relate by their letters."""

    words: list[str]
    shown: list[str]

    @lazy
    def stems(self) -> Ints:
        return stems(self.words)

    @lazy
    def roots(self) -> Ints:
        return roots(self.words)

    @lazy
    def runs(self) -> "csr_array":
        return letter_runs(self.words)


@dataclass(frozen=True, eq=False)
class Texts:
    noun: ClassVar[str] = "text"
    plural: ClassVar[str] = "texts"

    corpus: Corpus
    points: Ints
    spelling: Spelling
    word: Ints
    """The words of all items, as numbers into `spelling`, parted by `bounds`."""
    bounds: Ints
    notes: tuple[str, ...] = ()
    lent: Ints | None = None
    """In a shuffle, the points whose files and kind of work the items have."""
    taught_by: Ints | None = None
    """In a half of the data, its items. Each of the others stands where its nearest one does."""

    @classmethod
    def of(cls, corpus: Corpus) -> "Texts":
        notes, rows = list(corpus.messages.notes), corpus.messages.rows
        holders = np.bincount(corpus.counts.indices, minlength=len(corpus.vocabulary))
        linked = (corpus.counts @ (holders > 1) > 0) | (corpus.copies > 1)
        points = np.flatnonzero(linked)
        if not len(points):
            raise InputError(
                "No two texts have a word in common, so there are no topics.", setting="text"
            )
        if empty := int(((corpus.point < 0) & (rows["left_out"] == "")).sum()):
            notes.append(f"In no topic, for having no words: {count(empty, 'text')}.")
        if lone := int((~linked).sum()):
            notes.append(f"In no topic, for sharing no word with any other: {count(lone, 'text')}.")
        if (total := int(corpus.copies[points].sum())) > len(points):
            notes.append(
                f"Texts with the same words are one point, so {total:,} make {len(points):,}."
            )
        if len(points) > MAX_TEXTS:
            chances = corpus.copies[points] / total
            notes.append(
                f"Topics were found in a random sample of {MAX_TEXTS:,} of the {len(points):,} "
                "distinct texts. The rest joined the topics of their nearest texts in the sample."
            )
            points = np.sort(
                np.random.default_rng(0).choice(points, MAX_TEXTS, replace=False, p=chances)
            )
        word, bounds = _take(corpus.word, corpus.bounds, points)
        used, word = np.unique(word, return_inverse=True)
        spelling = Spelling(
            [corpus.vocabulary[number] for number in used],
            [corpus.shown_words[number] for number in used],
        )
        return cls(corpus, points, spelling, word, bounds, tuple(notes))

    @lazy
    def ids(self) -> tuple[str, ...]:
        lines = self.corpus.messages.rows["text"].iloc[self.corpus.first_message[self.points]]
        return tuple(numbered_if_repeated(lines))

    @property
    def extent(self) -> str:
        """Copies, and texts outside a sample, get a topic too."""
        rows, dropped = self.corpus.messages.rows, sum(self.corpus.messages.dropped.values())
        return some_of(int((rows["left_out"] == "").sum()), len(rows) + dropped, self.noun)

    @lazy
    def labels(self) -> pd.DataFrame:
        item, labels = self.item_of_point[self.corpus.point], self.corpus.messages.labels
        columns = {
            str(name): Coded.renamed(
                np.arange(len(item)), pd.Index(values.fillna(""), dtype="str")
            ).take(item >= 0)
            for name, values in labels.items()
        }
        return label_people(item[item >= 0], self.ids, columns)[0].astype("str")

    @lazy
    def facts(self) -> pd.DataFrame:
        return pd.DataFrame({"copies": self.corpus.copies[self.points]}, index=list(self.ids))

    @lazy
    def counts(self) -> "csr_array":
        return count_rows(self.word, self.bounds, len(self.spelling.words))

    @lazy
    def traits(self) -> Traits:
        """A word stands for all its forms, and is spelled as the commonest."""
        roots = self.spelling.roots
        order = np.argsort(-np.bincount(self.word, minlength=len(roots)), kind="stable")
        spelled = order[np.unique(roots[order], return_index=True)[1]]
        counts = count_rows(roots[self.word], self.bounds, len(spelled))
        return word_traits(counts, [self.spelling.shown[word] for word in spelled])

    @lazy
    def examples(self) -> pd.DataFrame:
        """Per item, the row of the message that stands for it."""
        points = self.points if self.lent is None else self.lent
        return self.corpus.messages.rows.iloc[self.corpus.first_message[points]]

    @property
    def weights(self) -> Floats:
        return self.corpus.copies[self.points].astype(float)

    @lazy
    def item_of_point(self) -> Ints:
        """Per point of the corpus its item, or -1. The last entry serves messages with no point."""
        item = np.full(len(self.corpus.copies) + 1, -1)
        item[self.points] = np.arange(len(self.points))
        return item

    def spread(self, groups: Ints) -> Ints:
        """From a group per item to one per message. Texts outside the sample go by a vote."""
        votes = self._voters @ one_hot(groups, max(groups.max() + 1, 1))
        of_point = np.append(np.where(votes.any(axis=1), votes.argmax(axis=1), -1), -1)
        of_point[self.points] = groups
        return of_point[self.corpus.point]

    @lazy
    def _voters(self) -> "csr_array":
        vectors = weighted(self.corpus.counts, rarity(self.corpus.counts))
        outside = vectors.multiply((self.item_of_point[:-1] < 0)[:, None]).tocsr()
        outside.eliminate_zeros()
        return nearest_rows(outside, vectors[self.points], VOTERS)

    def subset(self, numbers: Ints) -> "Texts":
        word, bounds = _take(self.word, self.bounds, numbers)
        return replace(self, points=self.points[numbers], word=word, bounds=bounds)

    def shuffled(self, rng: np.random.Generator) -> "Texts":
        """Each text keeps its length. Opening words, mostly verbs, are dealt among themselves."""
        opens = np.zeros(len(self.word), bool)
        opens[self.bounds[:-1]] = True
        word = self.word.copy()
        for part in (opens, ~opens):
            word[part] = rng.permutation(word[part])
        return replace(self, word=word, lent=rng.permutation(self.points))

    def halves(self, rng: np.random.Generator) -> tuple["Texts", "Texts", Bools]:
        first, second = map(np.sort, np.array_split(rng.permutation(len(self.points)), 2))
        split = np.ones(len(self.points), bool)
        return replace(self, taught_by=first), replace(self, taught_by=second), split


def _take(word: Ints, bounds: Ints, rows: Ints) -> tuple[Ints, Ints]:
    lengths = np.diff(bounds)[rows]
    return word[ranges(bounds[rows], lengths)], np.r_[0, np.cumsum(lengths)]
