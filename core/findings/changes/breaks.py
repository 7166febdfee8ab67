"""Where one person's run of sessions changes for good. Arrays in, places out."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats, Ints

FEWEST = 4
"""Sessions on each side. A spell between two changes takes twice as many."""
SHUFFLES = 40
MOST_DEPTH = 3
FAINTER = 0.5
"""One of two changes looks smaller until the other is found."""


class Break(NamedTuple):
    """The first session after a change, and the earliest and latest that it could well be."""

    at: int
    earliest: int
    latest: int


def find_breaks(
    products: Floats, least: float, chance: float, rng: np.random.Generator, depth: int = 0
) -> list[int]:
    """From the sessions' dot products. Each is `least` large, and as unlikely as `chance`."""
    size = len(products)
    if size < 2 * FEWEST or depth == MOST_DEPTH:
        return []
    cuts = _cuts(products, least, chance, rng, spell=False) or _cuts(
        products, least, chance / 2, rng, spell=True
    )
    for first, last in pairwise([0, *cuts, size]) if cuts else ():
        part = products[first:last, first:last]
        cuts += [first + cut for cut in find_breaks(part, least, chance, rng, depth + 1)]
    return sorted(cuts)


def without_faint(products: Floats, cuts: list[int], large: float) -> list[int]:
    """Of several changes only the large ones stay, or else the largest."""
    numbers, cuts = np.arange(len(products)), cuts.copy()
    while len(cuts) > 1:
        part = np.searchsorted(cuts, numbers, "right")
        sizes = [unlikeness(products, part == n, part == n + 1) for n in range(len(cuts))]
        if min(sizes) >= large:
            break
        del cuts[int(np.argmin(sizes))]
    return cuts


def _cuts(
    products: Floats, least: float, chance: float, rng: np.random.Generator, *, spell: bool
) -> list[int]:
    """One change, or the two ends of a `spell`."""
    size = len(products)
    strength, start, end = _strongest(_centred(products, np.zeros(size, np.int64)), spell)
    inside = ((np.arange(size) >= start) & (np.arange(size) < end)).astype(np.int64)
    if strength < 1e-12 or unlikeness(products, inside == 1, inside == 0) < least * (
        1 if spell else FAINTER
    ):
        return []
    # Neighbouring days are alike, so runs of them are shuffled, with the change itself taken out.
    rest, runs = _centred(products, inside), np.arange(size) // np.clip(size // 20, 1, 4)
    orders = (
        np.argsort(rng.permutation(runs[-1] + 1)[runs], kind="stable") for _ in range(SHUFFLES)
    )
    luck = np.array([_strongest(rest[np.ix_(order, order)], spell)[0] for order in orders])
    # The largest of many follows Gumbel's law, which reaches further than these few shuffles.
    bar = luck.mean() + luck.std() * (-np.log(chance) - 0.577) / 1.283
    return sorted({start, end} - {0}) if strength > bar + 1e-9 else []


def unlikeness(products: Floats, one: np.ndarray, other: np.ndarray) -> float:
    """1 minus the cosine between two sets' means, without the part that is each session's noise."""
    own = []
    for side in (one, other):
        block = products[np.ix_(side, side)]
        own.append((block.sum() - block.trace()) / (len(block) * (len(block) - 1)))
    return float(1 - products[np.ix_(one, other)].mean() / np.sqrt(max(own[0] * own[1], 1e-12)))


def placed(scores: Floats) -> Break:
    """The best place for one step up in `scores`, and the places that are nearly as good."""
    size = len(scores)
    before = np.arange(1, size)
    gains = np.cumsum(scores.mean() - scores)[:-1].clip(0) ** 2 * size / (before * (size - before))
    noise = max(scores.var() * size - gains.max(), 0) / size
    near = before[gains >= gains.max() - 6 * noise]
    return Break(int(before[gains.argmax()]), int(near[0]), int(near[-1]))


def _centred(products: Floats, parts: Ints) -> Floats:
    """As if each part's mean had been taken from its sessions."""
    members = (parts[:, None] == np.unique(parts)).astype(float)
    means = members / members.sum(axis=0)
    half = products - members @ (means.T @ products)
    return np.asarray(half - half @ means @ members.T)


def _strongest(centred: Floats, spell: bool) -> tuple[float, int, int]:
    """The first part, or the `spell` well inside, that differs most from all else."""
    size = len(centred)
    sums = np.zeros((size + 1, size + 1))
    sums[1:, 1:] = centred.cumsum(axis=0).cumsum(axis=1)
    start, end = np.ogrid[: size + 1 if spell else 1, : size + 1]
    length = end - start
    allowed = (end <= size - FEWEST) & (start >= FEWEST * spell) & (length >= FEWEST * (1 + spell))
    within = sums.diagonal()[start] + sums.diagonal() - 2 * sums[start[:, 0]]
    strength = allowed * within / np.maximum(length * (size - length), 1)
    best = np.unravel_index(strength.argmax(), strength.shape)
    return float(strength[best]), int(best[0]), int(best[1])
