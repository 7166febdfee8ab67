"""The registry of distances. The pages, the command line and the contract tests all read it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from ..arrays import Floats
from ..clustering.space import Space
from ..clustering.sparse import Whole
from ..errors import InputError
from ..items import Items
from ..modules.items import Modules
from ..people import People
from ..settings import Settings
from ..texts.items import Texts
from ..trees.tree import Tree
from ..words import listing
from . import modules, parts
from .cophenetic import cophenetic, cophenetic_plain, cophenetic_scaled
from .ged import ged
from .habits import habits
from .profile import profile
from .shares import correlation, l1
from .texts import between_texts, jaccard, lsa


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
    weights: Callable[[Any], Floats | None] = lambda items: None
    unrelated: float = math.inf
    unmet: Callable[[Any], str | None] = lambda items: None
    """What these items lack for this distance, and the remedy."""
    pairs: Callable[[Any, Settings], pd.DataFrame] | None = None
    """The columns `a`, `b` and `distance`, where only some pairs have a distance."""
    unmeasured: Callable[[Any], list[str]] = lambda items: []
    """The ids in the input that have no distance to any other, and so are not among the items."""
    whole: Callable[[Any, Settings], Whole | None] = lambda items, settings: None
    """The groups of input too large for a matrix, of which the items are one part."""

    def space(self, items: Items, settings: Settings) -> Space:
        return Space(
            self.compute(items, settings), self.euclidean, self.weights(items), self.unrelated
        )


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


def _between_texts(
    key: str, label: str, help: str, measure: Callable[[Texts], Floats], unrelated: float
) -> Distance:
    return Distance(
        key=key,
        label=label,
        help=help,
        kind=Texts.plural,
        compute=lambda texts, _: between_texts(measure, texts),
        weights=lambda texts: texts.weights,
        unrelated=unrelated,
    )


def _between_modules(key: str, label: str, help: str) -> Distance:
    return Distance(
        key=key,
        label=label,
        help=help,
        kind=Modules.plural,
        compute=partial(modules.matrix, key=key),
        notes=partial(modules.notes, key=key),
        unmet=lambda items: items.graph.unlearnable if key == "learned" else None,
        pairs=partial(modules.listed, key=key),
        unmeasured=lambda items: list(items.graph.ids[items.graph.pairs.partners == 0]),
        whole=partial(modules.whole, key=key),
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
    _between_modules(
        "learned", "Learned", "Learns from the known pairs what similar modules have in common."
    ),
    _between_modules(
        "correlation", "Correlation", "Asks whether the same tokens do well in both modules."
    ),
    _between_modules("l1", "Mean gap (L1)", "The mean gap between a token's two outcomes."),
    _between_texts(
        "lsa",
        "Meaning (LSA)",
        "Counts words as alike when they are spelt alike, or are used with the same other words.",
        lsa,
        unrelated=0.8,
    ),
    _between_texts(
        "jaccard",
        "Shared words (Jaccard)",
        "The share of two texts' words that only one has.",
        jaccard,
        unrelated=1,
    ),
)


def distances_for(items: Items) -> dict[str, Distance]:
    """Those that these items allow."""
    return {d.key: d for d in DISTANCES if d.kind == items.plural and not d.unmet(items)}


def find_distance(items: Items, key: str) -> Distance:
    usable = {d.key: d for d in DISTANCES if d.kind == items.plural}
    if key not in usable:
        raise InputError(
            f"There is no distance {key!r} between {items.plural}. There are {listing([*usable])}.",
            setting="distance",
        )
    if lack := usable[key].unmet(items):
        raise InputError(lack, setting="distance")
    return usable[key]
