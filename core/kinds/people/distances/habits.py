"""The distance between people's habits."""

from typing import TYPE_CHECKING

from ....base.arrays import distances_from_products, row_products
from ....base.weighting import rarity, weighted, with_own_axis
from ....methods.clustering.space import Space
from ..items import People

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def habits(people: People, judges: int | None = None) -> Space:
    """Euclidean distance between unit vectors of weighted habit counts, from 0 to √2.

    A habit is an activity, a consecutive pair, or an activity after a pause of some length.
    """
    vectors = habit_vectors(people, judges)
    return Space(distances_from_products(row_products(vectors, vectors)), euclidean=True)


def habit_vectors(people: People, judges: int | None = None) -> "csr_array":
    """Per person, their weighted habits at unit length.

    Rarity is counted among the first `judges` people, or else everyone.
    """
    counts = people.total(people.habits.matrix)
    return with_own_axis(weighted(counts, rarity(counts[:judges])))
