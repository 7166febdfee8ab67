"""A text column as small integers, so that the work on text is done once per distinct value."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...base.arrays import Bools, Ints

BLANK = 0
"""The code of a blank cell."""

_INVISIBLE = "[\\x00\u00ad\u200b\u200e\u200f\u2060\ufeff]"
_SPACES = "[\\s\u00a0\u2000-\u200a\u202f\u3000]+"


@dataclass(frozen=True, eq=False)
class Coded:
    codes: Ints
    names: "pd.Index[str]"
    """Tidy, distinct and sorted. The first is always ""."""

    @classmethod
    def of(cls, text: pa.ChunkedArray) -> "Coded":
        encoded = pc.dictionary_encode(text).combine_chunks()
        return cls.renamed(encoded.indices.to_numpy(), pd.Index(encoded.dictionary, dtype="str"))

    @classmethod
    def renamed(cls, codes: Ints, names: "pd.Index[str]") -> "Coded":
        """From codes into names that may be untidy, repeated and in any order."""
        recode, names = pd.factorize(tidy(names.insert(0, "")), sort=True)
        return cls(recode[1:].astype(np.int32)[codes], names)

    def take(self, rows: Bools | Ints | slice) -> "Coded":
        return Coded(self.codes[rows], self.names)

    def in_use(self) -> tuple[Ints, tuple[str, ...]]:
        """The codes renumbered without gaps, and the names that go with them."""
        used = np.zeros(len(self.names), dtype=bool)
        used[self.codes] = True
        if used[1:].all() and not used[BLANK]:
            return self.codes - 1, tuple(self.names[1:].tolist())
        return (np.cumsum(used, dtype=np.int32) - 1)[self.codes], tuple(self.names[used].tolist())

    @property
    def categorical(self) -> "pd.Categorical[str]":
        """With blanks as missing."""
        return pd.Categorical.from_codes(self.codes - 1, self.names[1:], validate=False)

    def among(self, names: Sequence[str]) -> Bools:
        return self.names.isin(tidy(names))[self.codes]


def tidy(names: "Sequence[str] | pd.Index[str] | pd.Series[str]") -> "pd.Index[str]":
    """One spelling for names that look the same: in spacing, accents and invisible characters."""
    text = pd.Index(pd.Series(names, dtype="str"))
    if text.str.contains("[^ -~]|  ").any():
        text = text.str.replace(_INVISIBLE, "", regex=True).str.replace(_SPACES, " ", regex=True)
        text = text.str.normalize("NFC")
    return text.str.strip()


def lookalike_notes(names: Sequence[str], kind: str) -> list[str]:
    """Case and punctuation can matter, so names that differ only in them are merely noted."""
    keys = pd.Index(list(names), dtype="str").str.normalize("NFKC").str.casefold().str.rstrip(".")
    if not keys.has_duplicates:
        return []
    return [
        f"{keys.duplicated(keep=False).sum():,} {kind} differ from another only in capitals, "
        "letter forms or a final full stop. They were kept apart."
    ]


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
