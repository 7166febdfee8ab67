"""Cuts a tree of folders into areas, by where the work is."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..base.arrays import Floats, Ints

TOP = "./"
"""The area of files that no other has."""
MOST_AREAS, FEWEST_FOLDERS, MOST_OPENED = 32, 3, 60
SMALLEST = 0.002


def choose_areas(
    paths: Sequence[str], work: Floats, folder: str | None = None
) -> tuple[list[str], Ints]:
    """The areas, and per path the one that is its longest prefix. Outside `folder` that is -1."""
    if folder:
        return _opened(paths, work, folder.removeprefix(TOP))
    own: Counter[str] = Counter()
    for path, amount in zip(paths, work.tolist(), strict=True):
        own[_parent(path)] += amount
    least = SMALLEST * work.sum()
    while len(chosen := _at_least(own, least)) > MOST_AREAS:
        least *= 1.15
    if len(chosen) < FEWEST_FOLDERS and len(paths) > len(chosen):
        if any("/" in path for path in paths):
            chosen |= {paths[file] for file in np.argsort(-work)[: MOST_AREAS - len(chosen)]}
        else:
            chosen = set(paths)
    return _assigned([_holder(path, chosen) for path in paths])


def _at_least(own: Counter[str], least: float) -> set[str]:
    """The folders with so much work, not counting that of chosen ones inside them."""
    left, chosen = Counter(own), {""}
    for folder in [*own]:
        while folder := _parent(folder):
            left[folder] += 0
    for folder in sorted(left, key=len, reverse=True):
        # A folder at the top has no name to shelter under, so less will do.
        if left[folder] >= (least if _parent(folder) else least / 4):
            chosen.add(folder)
        elif folder:
            left[_parent(folder)] += left[folder]
    return chosen


def _opened(paths: Sequence[str], work: Floats, folder: str) -> tuple[list[str], Ints]:
    """Its own files and folders."""
    folder += "/" * bool(folder and not folder.endswith("/"))
    children = [
        folder + "".join(path[len(folder) :].partition("/")[:2])
        if path.startswith(folder)
        else None
        for path in paths
    ]
    amounts: Counter[str] = Counter()
    for child, amount in zip(children, work.tolist(), strict=True):
        if child:
            amounts[child] += amount
    kept = dict(amounts.most_common(MOST_OPENED))
    return _assigned([child if child is None or child in kept else folder for child in children])


def _parent(path: str) -> str:
    return path[: path.rfind("/", 0, len(path) - 1) + 1]


def _holder(path: str, chosen: set[str]) -> str:
    while path and path not in chosen:
        path = _parent(path)
    return path


def _assigned(holders: Sequence[str | None]) -> tuple[list[str], Ints]:
    names = sorted({holder for holder in holders if holder is not None})
    numbers: dict[str | None, int] = {name: number for number, name in enumerate(names)}
    return [name or TOP for name in names], np.array([numbers.get(h, -1) for h in holders], int)
