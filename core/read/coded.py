"""A text column as small integers, so that the work on text is done once per distinct value."""

import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Bools, Ints

BLANK = 0
"""The code of a blank cell."""


@dataclass(frozen=True, eq=False)
class Coded:
    codes: Ints
    names: "pd.Index[str]"
    """Trimmed, distinct and sorted. The first is always ""."""

    @classmethod
    def of(cls, text: pa.ChunkedArray) -> "Coded":
        encoded = pc.dictionary_encode(text).combine_chunks()
        return cls.renamed(encoded.indices.to_numpy(), pd.Index(encoded.dictionary, dtype="str"))

    @classmethod
    def renamed(cls, codes: Ints, names: "pd.Index[str]") -> "Coded":
        """From codes into names that may be untrimmed, repeated and in any order."""
        names = names.insert(0, "").str.strip()
        if not names.str.isascii().all():
            names = names.str.normalize("NFC")
        recode, names = pd.factorize(names, sort=True)
        return cls(recode[1:].astype(np.int32)[codes], names)

    def take(self, rows: Bools | slice) -> "Coded":
        return Coded(self.codes[rows], self.names)

    def in_use(self) -> tuple[Ints, tuple[str, ...]]:
        """The codes renumbered without gaps, and the names that go with them."""
        used = np.bincount(self.codes, minlength=len(self.names)) > 0
        return (np.cumsum(used, dtype=np.int32) - 1)[self.codes], tuple(self.names[used].tolist())

    def among(self, names: Collection[str]) -> Bools:
        return self.names.isin([tidy(name) for name in names])[self.codes]


def tidy(name: str) -> str:
    """A name as `Coded` spells it."""
    return unicodedata.normalize("NFC", name.strip())


def join(parts: Sequence[Coded]) -> Coded:
    """Several columns as one, spelled "a: b". Blank parts are skipped."""
    joined = parts[0]
    for part in parts[1:]:
        codes, pairs = pd.factorize(joined.codes.astype(np.int64) * len(part.names) + part.codes)
        left, right = joined.names[pairs // len(part.names)], part.names[pairs % len(part.names)]
        between = pd.Index(np.where((left != "") & (right != ""), ": ", ""), dtype="str")
        joined = Coded.renamed(codes, left + between + right)
    return joined


def group_order(codes: Ints) -> Ints:
    """The stable order that brings equal codes together."""
    # NumPy sorts 16-bit integers by radix, several times faster than wider ones.
    return np.argsort(codes.astype(np.min_scalar_type(codes.max(initial=0))), kind="stable")
