"""The registry of clustering methods. Each sees distances alone."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ..deferred import deferred
from ..errors import InputError
from ..settings import Settings
from ..words import listing

if TYPE_CHECKING:
    from ..arrays import Ints
    from .hierarchy import Hierarchy
    from .space import Space

_function = partial(deferred, __name__)


@dataclass(frozen=True, kw_only=True)
class Method:
    key: str
    label: str
    help: str
    partition: Callable[[Space, Sequence[int], Settings], dict[int, Ints]]
    """By k, each item's group from 0 to k - 1, or -1 for none."""
    hierarchy: Callable[[Space], Hierarchy] | None = None
    takes_k: bool = True


def _hierarchical(key: str, label: str, help: str) -> Method:
    def hierarchy(space: Space) -> Hierarchy:
        return space.hierarchy(key)

    return Method(
        key=key,
        label=label,
        help=help,
        partition=lambda space, ks, _: hierarchy(space).cuts(ks),
        hierarchy=hierarchy,
    )


def _by_density(key: str, label: str, help: str, run: Callable[[Space, Settings], Ints]) -> Method:
    def partition(space: Space, _: Sequence[int], settings: Settings) -> dict[int, Ints]:
        groups = run(space, settings)
        return {int(groups.max()) + 1: groups}

    return Method(key=key, label=label, help=help, partition=partition, takes_k=False)


METHODS = {
    method.key: method
    for method in (
        Method(
            key="spectral",
            label="Spectral",
            help="Links each one to its nearest neighbours, and cuts where the links are thinnest.",
            partition=lambda space, ks, _: _function("spectral.spectral")(space, ks),
        ),
        _hierarchical("ward", "Ward", "Merges the groups that stay most compact."),
        _hierarchical(
            "average",
            "Average linkage",
            "Merges the groups that are closest on average. It tends to peel off outliers first.",
        ),
        _hierarchical(
            "complete", "Complete linkage", "Merges the groups whose farthest members are closest."
        ),
        Method(
            key="kmedoids",
            label="k-medoids",
            help="Picks k typical members, and gives everyone else to the nearest of them.",
            partition=lambda space, ks, settings: _function("medoids.k_medoids")(
                space, ks, settings.seed
            ),
        ),
        Method(
            key="alternating",
            label="k-medoids, alternating",
            help="The classic k-medoids, as in the topic post. It often stops at worse medoids.",
            partition=lambda space, ks, settings: _function("medoids.alternating")(
                space, ks, settings.seed
            ),
        ),
        _by_density(
            "dbscan",
            "DBSCAN",
            "Joins those with enough neighbours within a radius. The rest are in no group.",
            _function("density.dbscan"),
        ),
        _by_density(
            "hdbscan",
            "HDBSCAN",
            "Finds dense regions at any radius. The rest are in no group.",
            _function("density.hdbscan"),
        ),
    )
}


def find_method(key: str) -> Method:
    if key not in METHODS:
        message = f"There is no method {key!r}. There are {listing([*METHODS])}."
        raise InputError(message, setting="method")
    return METHODS[key]
