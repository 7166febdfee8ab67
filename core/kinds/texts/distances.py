"""Distances between texts."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints, distances_from_products, one_hot, row_products
from ...base.weighting import rarity, weighted
from ...methods.clustering.space import Space
from ...methods.distance import Distance
from ...model.files import Files
from ...read.texts.purposes import PURPOSES
from .corpus import count_rows
from .items import Texts
from .neighbours import nearest_rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SUBJECT_AXES, WORK_AXES = 30, 10
WORK_SHARE = 0.4
OPENING_WEIGHT = 0.25
NEIGHBOURS = 15
ROUNDS = 6
HEAPED = 0.55, 0.75


def jaccard(texts: Texts) -> Floats:
    """1 minus the share of two texts' words that both have: 1 when they have none in common."""
    present = texts.counts.sign()
    both = row_products(present, present)
    sizes = both.diagonal().copy()
    distances: Floats = 1 - both / (sizes + sizes[:, None] - both)
    return distances


def lsa(texts: Texts) -> Floats:
    """Cosine distance, from 0 to 2, after latent semantic analysis (Deerwester and others, 1990).

    It blends two views: the subject, which rare words give, and the kind of work, which common
    words such as "fix" and "add" give.
    """
    stems = texts.spelling.stems
    views = (
        _subjects(texts, stems) * (1 - WORK_SHARE) ** 0.5,
        _kinds_of_work(texts, stems) * WORK_SHARE**0.5,
    )
    points = np.hstack(views)
    products = points @ points.T
    # What a view cannot place gets an axis of its own there, and so is like no other text.
    np.fill_diagonal(products, 1)
    return distances_from_products(products) ** 2 / 2


def purpose(texts: Texts) -> Floats:
    """Like `lsa`, with two more views: the kind of work, and the folders that were changed."""
    roots, examples = texts.spelling.roots, texts.examples
    kinds = one_hot(pd.Index(PURPOSES).get_indexer(pd.Index(examples["purpose"])), len(PURPOSES))
    subjects = _subjects(texts, roots)
    # Where the subjects fall into plain heaps by themselves, the kind of work would only part them.
    rank = len(subjects) - 1 - len(subjects) // 15
    heaped = np.partition(subjects[:: len(subjects) // 300 + 1] @ subjects.T, rank)[:, rank].mean()
    vague = float(np.interp(heaped, HEAPED, (1, 0))) * texts.corpus.reads_like_commits
    views = [
        (subjects, 0.8 - 0.5 * vague),
        (_kinds_of_work(texts, roots), 0.2 + 0.1 * vague),
        (kinds, 0.4 * vague),
    ]
    if len((files := Files.of(examples["files"])).row):
        views.append((_places(files, len(examples)), 0.25))
    points = np.hstack([view * weight**0.5 for view, weight in views])
    products = points @ points.T / sum(weight for _, weight in views)
    np.fill_diagonal(products, 1)
    return distances_from_products(products) ** 2 / 2


def _places(files: Files, texts: int) -> Floats:
    from scipy.sparse import csr_array

    folder, folders = pd.factorize(
        np.array([path.rpartition("/")[0] for path in files.paths], object)
    )
    counts = csr_array(
        (np.ones(len(files.row)), (files.row, folder[files.file])), (texts, len(folders))
    )
    return _latent(weighted(counts.sign(), rarity(counts)), WORK_AXES)


def _subjects(texts: Texts, forms: Ints) -> Floats:
    """A short text has too few words to place it, so each moves towards its nearest texts."""
    vectors = _vectors(texts, forms)
    points = _latent(vectors, SUBJECT_AXES)
    links = nearest_rows(vectors, vectors, int(np.clip(len(points) ** 0.5 / 2, 2, NEIGHBOURS)))
    links = links + links.T
    for _ in range(ROUNDS):
        points = links @ points / np.maximum(links.sum(axis=1), 1e-12)[:, None]
    placed = np.linalg.norm(points, axis=1, keepdims=True) > 1e-6
    return np.where(placed, _unit(points - points.mean(axis=0)), 0)


def _kinds_of_work(texts: Texts, forms: Ints) -> Floats:
    stems, openings = _stems(texts, forms)
    counts = stems.sign() + openings / 2
    return _latent(weighted(counts, np.ones(counts.shape[1])), WORK_AXES)


def _stems(texts: Texts, forms: Ints) -> tuple["csr_array", "csr_array"]:
    """Counts of all the stems of each text, and of its opening one."""
    stems = forms[texts.word]
    width, first = stems.max() + 1, stems[texts.bounds[:-1]]
    return count_rows(stems, texts.bounds, width), count_rows(
        first, np.arange(len(first) + 1), width
    )


def _vectors(texts: Texts, forms: Ints) -> "csr_array":
    """tf-idf of stems, runs of letters and the opening word."""
    from scipy.sparse import hstack

    stems, openings = _stems(texts, forms)
    parts = (stems, 1.0), (texts.counts @ texts.spelling.runs, 1.0), (openings, OPENING_WEIGHT)
    vectors = hstack([weighted(counts, rarity(counts)) * weight for counts, weight in parts], "csr")
    return vectors[:, np.unique(vectors.indices)] / (2 + OPENING_WEIGHT**2) ** 0.5


def _latent(vectors: "csr_array", axes: int) -> Floats:
    from sklearn.utils.extmath import randomized_svd

    if not vectors.nnz:
        return np.zeros((vectors.shape[0], 1))
    points, lengths, _ = randomized_svd(
        vectors, min(axes, *vectors.shape), n_iter=4, random_state=0
    )
    return _unit(points * lengths)


def _unit(points: Floats) -> Floats:
    unit: Floats = points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-6)
    return unit


def _matrix(measure: Callable[[Texts], Floats], texts: Texts) -> Floats:
    """In a half of the data, each other text stands where its nearest in that half does."""
    if texts.taught_by is None:
        return measure(texts)
    half = replace(texts, taught_by=None).subset(texts.taught_by)
    vectors = _vectors(texts, texts.spelling.stems)
    stand_in = row_products(vectors, vectors[texts.taught_by]).argmax(axis=1)
    stand_in[texts.taught_by] = np.arange(len(texts.taught_by))
    matrix: Floats = measure(half)[np.ix_(stand_in, stand_in)]
    return matrix


def _measuring(measure: Callable[[Texts], Floats], unrelated: float) -> Callable[..., Space]:
    return lambda texts, _: Space(_matrix(measure, texts), False, texts.weights, unrelated)


def _by_purpose(texts: Texts, _: object) -> Space:
    """The kinds of work are shown anyway, so where there are texts enough, topics go finer."""
    coarse = min(2 * len(PURPOSES), len(texts.points) // 150) * texts.corpus.reads_like_commits
    return Space(_matrix(purpose, texts), False, texts.weights, 0.8, coarse=coarse)


BETWEEN_TEXTS = (
    Distance(
        "purpose",
        "Purpose and subject",
        "Goes by the kind of work, such as a fix or tests, by the words, and by the changed files.",
        _by_purpose,
    ),
    Distance(
        "lsa",
        "Meaning (LSA)",
        "Counts words as alike when they are spelt alike, or are used with the same other words.",
        _measuring(lsa, unrelated=0.8),
    ),
    Distance(
        "jaccard",
        "Shared words (Jaccard)",
        "The share of two texts' words that only one has.",
        _measuring(jaccard, unrelated=1),
    ),
)
