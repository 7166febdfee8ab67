"""People are near when they work on the same cases."""

from typing import TYPE_CHECKING

import numpy as np

from ....base.arrays import Floats, distances_from_products, row_products
from ....base.weighting import rows_of, with_own_axis
from ....base.words import count
from ....methods.clustering.space import Space
from ..items import People

if TYPE_CHECKING:
    from scipy.sparse import csr_array

CROWD = 100
"""A case that more people touch says nothing of teams, and would link each of them to each."""


def together(people: People) -> Space:
    """The Euclidean distance between the roots of whom each one shares their cases with."""
    from scipy.sparse import diags_array

    shared = shared_cases(people)
    # Everyone is their own closest colleague, or two who only work together would share nobody.
    vectors = (shared + diags_array(shared.max(axis=1).toarray())).tocsr()
    vectors.eliminate_zeros()
    vectors.data = np.sqrt(vectors.data / vectors.sum(axis=1)[rows_of(vectors)])
    vectors = with_own_axis(vectors)
    matrix: Floats = distances_from_products(row_products(vectors, vectors))
    return Space(matrix, euclidean=True, unrelated=2**0.5, has_outliers=False)


def shared_cases(people: People) -> "csr_array":
    """Per two different people, how many cases both worked on."""
    touched = people.total(people.habits.cases)
    touched.data = (np.bincount(touched.indices)[touched.indices] <= CROWD).astype(float)
    touched.eliminate_zeros()
    shared = (touched @ touched.T).tocsr()
    shared.data[shared.indices == rows_of(shared)] = 0
    return shared


def lack(people: People) -> str | None:
    if people.log.case is None and people.log.area is None:
        return "Teams take a column of cases, such as tickets. Choose one on the Data page."
    if not people.memo.get("share cases", lambda: shared_cases(people).data.any()):
        return "No two of these people work on the same case, so there are no teams to find."
    return None


def notes(people: People) -> tuple[str, ...]:
    crowded = int((np.bincount(people.total(people.habits.cases).indices) > CROWD).sum())
    note = f"Passed over {count(crowded, 'case')} that over {CROWD} people worked on."
    return (note,) * bool(crowded)
