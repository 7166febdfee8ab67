"""The clustering methods. The pages, Compare and the contract tests all read this list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...base.arrays import Ints
from ...base.errors import InputError
from ...base.words import listing
from ...model.items import NO_GROUP
from ...model.settings import Settings
from . import automatic, density, medoids, spectral
from .space import Space

Partitioner = Callable[[Space, Sequence[int], Settings], dict[int, Ints]]


@dataclass(frozen=True)
class Method:
    key: str
    label: str
    help: str
    partition: Partitioner
    """By k, each item's group from 0 to k - 1, or -1 for none."""
    builds_tree: bool = False
    takes_k: bool = True
    choose: Callable[[Space, Sequence[int]], dict[int, automatic.Choice]] | None = None
    """For a method that chooses among others: `partition`, with its choice at each k."""
    ungrouped: str = NO_GROUP


def _linkage(key: str, label: str, help: str) -> Method:
    return Method(key, label, help, lambda space, ks, _: space.hierarchy(key).cuts(ks), True)


def _by_density(key: str, label: str, help: str, run: Callable[[Space, Settings], Ints]) -> Method:
    def partition(space: Space, _: Sequence[int], settings: Settings) -> dict[int, Ints]:
        groups = run(space, settings)
        return {int(groups.max()) + 1: groups}

    return Method(key, label, help, partition, takes_k=False)


_METHODS = (
    Method(
        "auto",
        "Automatic",
        "Sets aside those who are like nobody, and takes the method that separates the rest best.",
        lambda space, ks, _: {k: own.groups for k, own in automatic.choose(space, ks).items()},
        choose=automatic.choose,
        ungrouped="Outlier",
    ),
    Method(
        "spectral",
        "Spectral",
        "Links each one to its nearest neighbours, and cuts where the links are thinnest.",
        lambda space, ks, _: spectral.spectral(space, ks),
    ),
    _linkage("ward", "Ward", "Merges the groups that stay most compact."),
    _linkage(
        "average",
        "Average linkage",
        "Merges the groups that are closest on average. It tends to peel off outliers first.",
    ),
    _linkage(
        "complete", "Complete linkage", "Merges the groups whose farthest members are closest."
    ),
    Method(
        "kmedoids",
        "k-medoids",
        "Picks k typical members, and gives everyone else to the nearest of them.",
        lambda space, ks, settings: medoids.k_medoids(space, ks, settings.seed),
    ),
    Method(
        "alternating",
        "k-medoids, alternating",
        "The classic k-medoids. It often stops at worse medoids.",
        lambda space, ks, settings: medoids.alternating(space, ks, settings.seed),
    ),
    _by_density(
        "dbscan",
        "DBSCAN",
        "Joins those with enough neighbours within a radius. The rest are in no group.",
        density.dbscan,
    ),
    _by_density(
        "hdbscan",
        "HDBSCAN",
        "Finds dense regions at any radius. The rest are in no group.",
        density.hdbscan,
    ),
)
METHODS = {method.key: method for method in _METHODS}


def find_method(key: str) -> Method:
    if key not in METHODS:
        message = f"There is no method {key!r}. There are {listing([*METHODS])}."
        raise InputError(message, setting="method")
    return METHODS[key]
