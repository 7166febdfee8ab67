"""The words that are most particular to each group, which are not its most frequent ones."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from ...base.arrays import Floats, Ints, one_hot
from ...model.traits import Difference, Trait, Traits

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_WORDS = 1_000
KEYWORDS = 6


def word_traits(counts: "csr_array", words: list[str]) -> Traits:
    holders = np.bincount(counts.indices, minlength=len(words))
    kept = np.argsort(-holders, kind="stable")[: min(MOST_WORDS, np.count_nonzero(holders))]
    traits = tuple(Trait(words[word], f"mentions “{words[word]}”", yes_or_no=True) for word in kept)
    present = (counts[:, kept] > 0).toarray().astype(np.float32)
    return Traits(
        traits, present, np.ones(len(present)), "texts", partial(_keywords, traits, present)
    )


def _keywords(
    traits: tuple[Trait, ...], present: Floats, groups: Ints, k: int
) -> list[list[Difference]]:
    """By the excess of observed over expected texts, as in the G-test: count * log(lift)."""
    members = one_hot(groups, k).T.astype(np.float32)
    sizes, holders = members.sum(axis=1, keepdims=True), present.sum(axis=0)
    counts = members @ present
    inside, outside = counts / sizes, (holders - counts) / np.maximum(len(present) - sizes, 1)
    scores = counts * np.log(np.maximum(inside, 1e-9) * len(present) / holders)
    scores[(counts < np.minimum(2, sizes)) | (inside <= 1.5 * outside)] = 0
    return [
        [
            Difference(
                traits[word],
                float(inside[group, word]),
                float(outside[group, word]),
                int(counts[group, word]),
            )
            for word in np.argsort(-scores[group], kind="stable")[:KEYWORDS]
            if scores[group, word] > 0
        ]
        for group in range(k)
    ]
