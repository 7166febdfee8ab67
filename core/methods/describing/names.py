"""Short, distinct names for groups, from their strongest traits."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...base.arrays import Ints
from ...base.memo import Memo
from ...base.words import plain_name, told_apart
from ...model.items import Items
from ...model.traits import Difference
from ..clustering.space import Space
from ..clustering.sweep import Sweep
from .signature import signatures

SHORT = 30
LONGEST_LABEL = 44


def group_signatures(items: Items, sweep: Sweep, groups: Ints) -> list[list[Difference]]:
    # One entry holds every k, so that dragging the slider pushes nothing else out of the memo.
    memo = sweep.memo.get("signatures", lambda: Memo(2 * len(sweep.partitions)))
    return memo.get(groups.tobytes(), lambda: signatures(items.traits, groups, groups.max() + 1))


def automatic_names(groups: Sequence[Sequence[Difference]]) -> list[str]:
    """Groups with the same top traits take one trait more, or else their number."""
    whole = [found.trait.label for signature in groups for found in signature]
    shown = dict(zip(whole, told_apart(whole, LONGEST_LABEL), strict=True))
    labels = [_labels(signature, shown) for signature in groups]
    short = [own[: 2 if len(", ".join(own[:2])) <= SHORT else 1] for own in labels]
    longer = [own[: len(start) + 1] for own, start in zip(labels, short, strict=True)]
    chosen = [
        start if alone or not longer_alone else extended
        for start, extended, alone, longer_alone in zip(
            short, longer, _unique(short), _unique(longer), strict=True
        )
    ]
    return [
        ", ".join(own) + ("" if alone else f" ({number})") if own else plain_name(number - 1)
        for number, (own, alone) in enumerate(zip(chosen, _unique(chosen), strict=True), 1)
    ]


def _unique(names: list[list[str]]) -> list[bool]:
    """The same traits in another order do not tell two groups apart."""
    taken = Counter(map(frozenset, names))
    return [taken[frozenset(name)] == 1 for name in names]


def _labels(signature: Sequence[Difference], shown: dict[str, str]) -> list[str]:
    """What a group does, simple traits first. Only failing that, what it does not do."""
    marks = [found for found in signature if found.more] or signature
    return [
        _label(found, shown[found.trait.label])
        for found in sorted(marks, key=lambda found: bool(found.trait.parts))
    ]


def _label(difference: Difference, label: str) -> str:
    if difference.more:
        return label
    return f"{'less' if difference.inside else 'never'} “{label}”"


def medoid(space: Space, members: Ints) -> int:
    weights = np.ones(len(members)) if space.weights is None else space.weights[members]
    return int(members[(space.matrix[np.ix_(members, members)] @ weights).argmin()])
