"""Names for topics that are true of most of their texts."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints
from ...model.files import Files
from ...model.traits import Difference
from ...read.texts.purposes import OTHER, purpose_of
from .items import Texts

LEFTOVERS = "Leftovers"
MOST, NEARLY_ALL = 0.55, 0.75
MOST_WORDS = 3


def topic_names(
    texts: Texts, signatures: Sequence[Sequence[Difference]], groups: Ints
) -> list[str]:
    """Such as "Docs: typo", "Tests in src/db/" or "cache or session". Or else leftovers."""
    column = {trait: number for number, trait in enumerate(texts.traits.traits)}
    files, names, samples = Files.of(texts.examples["files"]), [], []
    for group, signature in enumerate(signatures):
        own = groups == group
        weights = texts.weights * own / (texts.weights * own).sum()
        present = {
            found.trait.label: texts.traits.shares[:, column[found.trait]] for found in signature
        }
        kinds = pd.Series(weights).groupby(texts.examples["purpose"].to_numpy()).sum()
        kind = str(kinds.idxmax()) if kinds.max() >= NEARLY_ALL and kinds.idxmax() != OTHER else ""
        # "Tests: test" would say nothing twice.
        new = {word: has for word, has in present.items() if not kind or purpose_of(word) != kind}
        name = ": ".join(filter(None, [kind, _words(new, weights, either=not kind)]))
        folder = _folder(files, weights)
        if folder and not (folder.count("/") == 1 and folder[:3] == kind[:3].lower()):
            name = f"{name or 'Changes'} in {folder}"
        names.append(name or LEFTOVERS)
        samples.append(", ".join([word for word in new if word not in name][:2]))
    taken = Counter(names)
    names = [
        f"{name} (e.g. {sample})" if taken[name] > 1 and sample else name
        for name, sample in zip(names, samples, strict=True)
    ]
    taken = Counter(names)
    return [name + f" ({n})" * (taken[name] > 1) for n, name in enumerate(names, 1)]


def is_leftovers(name: str) -> bool:
    return name.partition(" (")[0] == LEFTOVERS


def _words(present: dict[str, Floats], weights: Floats, *, either: bool) -> str:
    """Those that most texts have; or failing that, a few of which most have one."""
    if common := [word for word, has in present.items() if has @ weights >= MOST]:
        return ", ".join(common[:2])
    covered = np.zeros(len(weights))
    for number, has in enumerate([*present.values()][: MOST_WORDS * either], 1):
        covered = np.maximum(covered, has)
        if covered @ weights >= MOST:
            return " or ".join([*present][:number])
    return ""


def _folder(files: Files, weights: Floats) -> str:
    """The deepest that nearly all of these texts touch, and few of the others."""
    touches = pd.DataFrame({"row": files.row, "path": np.array(files.paths, object)[files.file]})
    best = ""
    for depth in range(1, 5):
        folders = touches["path"].astype("str").str.extract(rf"^((?:[^/]*/){{{depth}}})")[0]
        rows = touches.assign(path=folders).dropna().drop_duplicates()
        shares = pd.Series(weights[rows["row"]], rows["path"]).groupby(level=0).sum()
        if shares.empty or shares.max() < NEARLY_ALL:
            break
        if (rows["path"] == shares.idxmax()).sum() < len(weights) / 2:
            best = str(shares.idxmax())
    return best
