"""Where one person's run of sessions changes for good. Arrays in, places out."""

from typing import NamedTuple

import numpy as np

from ...base.arrays import Floats, Ints

FEWEST = 4
"""Sessions on each side. A spell between two changes takes twice as many."""
SHUFFLES = 40
MOST_DEPTH = 3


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
    strength, start, end = _strongest(_centred(products, np.zeros(size, np.int64)))
    inside = ((np.arange(size) >= start) & (np.arange(size) < end)).astype(np.int64)
    if strength < 1e-12 or unlikeness(products, inside == 1, inside == 0) < least:
        return []
    # Neighbouring days are alike, so runs of them are shuffled, with the change itself taken out.
    rest, run = _centred(products, inside), int(np.clip(size // 20, 1, 4))
    runs = np.arange(size) // run
    orders = (
        np.argsort(rng.permutation(runs[-1] + 1)[runs], kind="stable") for _ in range(SHUFFLES)
    )
    luck = np.array([_strongest(rest[np.ix_(order, order)])[0] for order in orders])
    # The largest of many follows Gumbel's law, which reaches further than these few shuffles.
    if strength <= luck.mean() + luck.std() * (-np.log(chance) - 0.577) / 1.283 + 1e-9:
        return []
    cuts = sorted({start, end} - {0, size})
    for first, last in zip([0, *cuts], [*cuts.copy(), size], strict=True):
        part = products[first:last, first:last]
        cuts += [first + cut for cut in find_breaks(part, least, chance, rng, depth + 1)]
    return sorted(cuts)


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


def _strongest(centred: Floats) -> tuple[float, int, int]:
    """The spell that differs most from all else. It begins the run, or lies well inside it."""
    size = len(centred)
    sums = np.zeros((size + 1, size + 1))
    sums[1:, 1:] = centred.cumsum(axis=0).cumsum(axis=1)
    start, end = np.ogrid[: size + 1, : size + 1]
    length = end - start
    allowed = (end <= size - FEWEST) & np.where(
        start == 0, length >= FEWEST, (start >= FEWEST) & (length >= 2 * FEWEST)
    )
    within = sums.diagonal()[:, None] + sums.diagonal() - 2 * sums
    # A spell inside has far more places to be lucky in.
    strength = allowed * within * np.where(start, 0.8, 1) / np.maximum(length * (size - length), 1)
    best = np.unravel_index(strength.argmax(), strength.shape)
    return float(strength[best]), int(best[0]), int(best[1])
