"""The distances between people."""

from collections.abc import Callable, Sequence
from typing import Any

from ....base.arrays import Floats
from ....methods.clustering.space import Space
from ....methods.distance import Distance
from ....methods.trees import cophenetic, ged, profile
from ....methods.trees.tree import Tree
from . import parts, shares, together, ways
from .habits import habits


def _of_trees(
    key: str, label: str, help: str, measure: Callable[[Sequence[Tree]], Floats], **more: Any
) -> Distance:
    return Distance(
        key,
        label,
        help,
        lambda people, settings: Space(measure(people.models(settings).trees)),
        notes=lambda people, settings: people.models(settings).notes,
        needs_trees=True,
        **more,
    )


BETWEEN_PEOPLE = (
    Distance(
        "ways",
        "Ways of working",
        "Compares what people do and in which order. How much, when and how precisely they were "
        "recorded plays no part.",
        lambda people, _: ways.ways(people),
        notes=lambda people, _: ways.notes(people),
        split=parts.of_ways,
        anchored=ways.ways,
    ),
    Distance(
        "habits",
        "Habits",
        "Compares what people do, in which order and at what pace. Rare habits count more.",
        lambda people, _: habits(people),
        split=parts.of_habits,
        anchored=habits,
    ),
    Distance(
        "l1",
        "Activity mix (L1)",
        "Adds up the gaps between the shares of each activity. Order plays no part.",
        lambda people, _: Space(shares.l1(people)),
        split=parts.of_l1,
    ),
    Distance(
        "correlation",
        "Activity mix (correlation)",
        "Asks whether the same activities are common for both people. Order plays no part.",
        lambda people, _: Space(shares.correlation(people)),
        split=parts.of_correlation,
    ),
    _of_trees(
        "cophenetic",
        "Cophenetic",
        "Compares how deep each pair of activities meets in two process trees, as the role study "
        "does.",
        cophenetic.cophenetic,
        split=parts.of_cophenetic,
    ),
    _of_trees(
        "cophenetic-scaled",
        "Cophenetic, scaled",
        "The cophenetic distance relative to the size of both trees, so that shape counts.",
        cophenetic.cophenetic_scaled,
        split=parts.of_cophenetic,
    ),
    _of_trees(
        "cophenetic-plain",
        "Cophenetic, plain",
        "The cophenetic distance with ordinary depth, which cannot tell a choice from a sequence.",
        cophenetic.cophenetic_plain,
        split=parts.of_cophenetic_plain,
    ),
    _of_trees(
        "profile",
        "Behavioural profile",
        "Counts the pairs of activities that two process trees order differently.",
        profile.profile,
        split=parts.of_profile,
    ),
    _of_trees(
        "ged",
        "Graph edit distance",
        "Counts the edits that turn one process model into the other. The slowest distance.",
        ged.ged,
        slow=True,
    ),
    Distance(
        "together",
        "Works together",
        "People are near when they work on the same cases or files, whatever they do on them.",
        lambda people, _: together.together(people),
        notes=lambda people, _: together.notes(people),
        unmet=together.lack,
        group="team",
    ),
)
