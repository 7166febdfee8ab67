"""The registry of distances. The pages, the command line and the contract tests all read it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..arrays import Floats
from ..clustering.space import Space
from ..errors import InputError
from ..items import Items
from ..people import People
from ..settings import Settings
from ..trees.tree import Tree
from ..words import listing
from . import parts
from .cophenetic import cophenetic, cophenetic_plain, cophenetic_scaled
from .ged import ged
from .habits import habits
from .profile import profile
from .shares import correlation, l1


@dataclass(frozen=True, kw_only=True)
class Distance:
    key: str
    label: str
    help: str
    compute: Callable[[Any, Settings], Floats]
    """From items of this distance's kind to a square matrix."""
    notes: Callable[[Any, Settings], tuple[str, ...]] = lambda items, settings: ()
    split: parts.Splitter | None = None
    """Splits the distance between two sets of items into amounts that add up, if that can be."""
    kind: str = People.plural
    euclidean: bool = False
    needs_trees: bool = False

    def space(self, items: Items, settings: Settings) -> Space:
        return Space(self.compute(items, settings), self.euclidean)


def _between_trees(
    key: str,
    label: str,
    help: str,
    compare: Callable[[Sequence[Tree]], Floats],
    split: parts.Splitter | None = None,
) -> Distance:
    return Distance(
        key=key,
        label=label,
        help=help,
        compute=lambda people, settings: compare(people.models(settings).trees),
        notes=lambda people, settings: people.models(settings).notes,
        split=split,
        needs_trees=True,
    )


DISTANCES = (
    Distance(
        key="habits",
        label="Habits",
        help="Compares what people do, in which order and at what pace. Rare habits count more.",
        compute=lambda people, _: habits(people),
        split=parts.of_habits,
        euclidean=True,
    ),
    Distance(
        key="l1",
        label="Activity mix (L1)",
        help="Adds up the gaps between the shares of each activity. Order plays no part.",
        compute=lambda people, _: l1(people),
        split=parts.of_l1,
    ),
    Distance(
        key="correlation",
        label="Activity mix (correlation)",
        help="Asks whether the same activities are common for both people. Order plays no part.",
        compute=lambda people, _: correlation(people),
        split=parts.of_correlation,
    ),
    _between_trees(
        "cophenetic",
        "Cophenetic",
        "Compares how deep each pair of activities meets in two process trees, as the role study "
        "does.",
        cophenetic,
        parts.of_cophenetic,
    ),
    _between_trees(
        "cophenetic-scaled",
        "Cophenetic, scaled",
        "The cophenetic distance relative to the size of both trees, so that shape counts.",
        cophenetic_scaled,
        parts.of_cophenetic,
    ),
    _between_trees(
        "cophenetic-plain",
        "Cophenetic, plain",
        "The cophenetic distance with ordinary depth, which cannot tell a choice from a sequence.",
        cophenetic_plain,
        parts.of_cophenetic_plain,
    ),
    _between_trees(
        "profile",
        "Behavioural profile",
        "Counts the pairs of activities that two process trees order differently.",
        profile,
        parts.of_profile,
    ),
    _between_trees(
        "ged",
        "Graph edit distance",
        "Counts the edits that turn one process model into the other. The slowest distance.",
        ged,
    ),
)


def distances_for(items: Items) -> dict[str, Distance]:
    return {distance.key: distance for distance in DISTANCES if distance.kind == items.plural}


def find_distance(items: Items, key: str) -> Distance:
    usable = distances_for(items)
    if key not in usable:
        raise InputError(
            f"There is no distance {key!r} between {items.plural}. There are {listing([*usable])}.",
            setting="distance",
        )
    return usable[key]
