"""The registry of distances. The pages, the command line and the contract tests all read it."""

from functools import partial
from typing import TYPE_CHECKING, Any

from ..deferred import deferred
from ..errors import InputError
from ..words import listing
from .distance import Distance

if TYPE_CHECKING:
    from ..items import Items

__all__ = ["DISTANCES", "Distance", "distances_for", "find_distance"]

_function = partial(deferred, __name__)


def _between_people(key: str, label: str, help: str, measure: str, **more: Any) -> Distance:
    return Distance(
        key=key,
        label=label,
        help=help,
        compute=lambda people, _: _function(measure)(people),
        **more,
    )


def _between_trees(key: str, label: str, help: str, measure: str, **more: Any) -> Distance:
    return Distance(
        key=key,
        label=label,
        help=help,
        compute=lambda people, settings: _function(measure)(people.models(settings).trees),
        notes=lambda people, settings: people.models(settings).notes,
        needs_trees=True,
        **more,
    )


def _between_texts(key: str, label: str, help: str, measure: str, **more: Any) -> Distance:
    return Distance(
        key=key,
        label=label,
        help=help,
        kind="texts",
        compute=lambda texts, _: _function("texts.between_texts")(_function(measure), texts),
        weights=lambda texts: texts.weights,
        **more,
    )


def _between_modules(key: str, label: str, help: str, **more: Any) -> Distance:
    return Distance(
        key=key,
        label=label,
        help=help,
        kind="modules",
        compute=partial(_function("modules.matrix"), key=key),
        notes=partial(_function("modules.notes"), key=key),
        pairs=partial(_function("modules.listed"), key=key),
        comparable=_function("modules.comparable"),
        unmeasured=lambda items: list(items.graph.ids[items.graph.pairs.partners == 0]),
        whole=partial(_function("modules.whole"), key=key),
        **more,
    )


DISTANCES = (
    _between_people(
        "habits",
        "Habits",
        "Compares what people do, in which order and at what pace. Rare habits count more.",
        "habits.habits",
        split=_function("parts.of_habits"),
        anchored=_function("habits.habits"),
        euclidean=True,
    ),
    _between_people(
        "l1",
        "Activity mix (L1)",
        "Adds up the gaps between the shares of each activity. Order plays no part.",
        "shares.l1",
        split=_function("parts.of_l1"),
    ),
    _between_people(
        "correlation",
        "Activity mix (correlation)",
        "Asks whether the same activities are common for both people. Order plays no part.",
        "shares.correlation",
        split=_function("parts.of_correlation"),
    ),
    _between_trees(
        "cophenetic",
        "Cophenetic",
        "Compares how deep each pair of activities meets in two process trees, as the role study "
        "does.",
        "cophenetic.cophenetic",
        split=_function("parts.of_cophenetic"),
    ),
    _between_trees(
        "cophenetic-scaled",
        "Cophenetic, scaled",
        "The cophenetic distance relative to the size of both trees, so that shape counts.",
        "cophenetic.cophenetic_scaled",
        split=_function("parts.of_cophenetic"),
    ),
    _between_trees(
        "cophenetic-plain",
        "Cophenetic, plain",
        "The cophenetic distance with ordinary depth, which cannot tell a choice from a sequence.",
        "cophenetic.cophenetic_plain",
        split=_function("parts.of_cophenetic_plain"),
    ),
    _between_trees(
        "profile",
        "Behavioural profile",
        "Counts the pairs of activities that two process trees order differently.",
        "profile.profile",
        split=_function("parts.of_profile"),
    ),
    _between_trees(
        "ged",
        "Graph edit distance",
        "Counts the edits that turn one process model into the other. The slowest distance.",
        "ged.ged",
        slow=True,
    ),
    _between_modules(
        "learned",
        "Learned",
        "Learns from the known pairs what similar modules have in common.",
        unmet=lambda items: items.graph.unlearnable,
        learns_from=lambda settings: settings.similar_by,
    ),
    _between_modules(
        "correlation", "Correlation", "Asks whether those who do well in one also do in the other."
    ),
    _between_modules("l1", "Mean gap (L1)", "The mean gap in outcome among those who took both."),
    _between_texts(
        "lsa",
        "Meaning (LSA)",
        "Counts words as alike when they are spelt alike, or are used with the same other words.",
        "texts.lsa",
        unrelated=0.8,
    ),
    _between_texts(
        "jaccard",
        "Shared words (Jaccard)",
        "The share of two texts' words that only one has.",
        "texts.jaccard",
        unrelated=1,
    ),
)


def distances_for(items: "Items") -> dict[str, Distance]:
    """Those that these items allow."""
    return {d.key: d for d in DISTANCES if d.kind == items.plural and not d.unmet(items)}


def find_distance(items: "Items", key: str) -> Distance:
    usable = {d.key: d for d in DISTANCES if d.kind == items.plural}
    if key not in usable:
        raise InputError(
            f"There is no distance {key!r} between {items.plural}. There are {listing([*usable])}.",
            setting="distance",
        )
    if lack := usable[key].unmet(items):
        raise InputError(lack, setting="distance")
    return usable[key]
