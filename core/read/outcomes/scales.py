"""Outcomes as written, such as "7,5", "85%", "B+" or "passed", as numbers in their order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...base.arrays import Bools, Floats
from ..tables.coded import BLANK, Coded

MIN_READABLE = 0.8
"""The share of the filled cells that must be outcomes or known marks."""

_LADDERS = (
    (
        "fail|failed|failure|failing|f|error|errored|broken|red|ko|nok|not ok|no|n|false|u|np|"
        "unsatisfactory|not passed|no pass|incorrect|wrong|nicht bestanden|незачет|незачёт|✗",
        "flaky|unstable|partial",
        "pass|passed|passing|p|ok|success|successful|succeeded|green|yes|y|true|s|satisfactory|"
        "correct|bestanden|зачет|зачёт|✓",
        "merit",
        "distinction",
    ),
    ("fail|failed", "very poor", "poor|unsatisfactory", "fair|satisfactory|sufficient", "good",
     "very good", "excellent", "outstanding"),
    ("very low", "low", "medium", "high", "very high"),
)  # fmt: skip
MARKS = frozenset(
    re.split(
        r"\|",
        "s|u|au|aud|audit|nc|cr|w|wd|wf|wp|i|inc|ip|p|np|ng|nr|x|ex|tr|abs|absent|exempt|excused|"
        "withdrawn|incomplete|deferred|pending|missing|skip|skipped|ignored|cancelled|canceled|"
        "aborted|not run|undef|undefined|na|n/a|#n/a|nan|null|none|-|--|?|.",
    )
)
"""What stands where there is no outcome."""

_PLAIN = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,2})?"
_COMMA_GROUPED = r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?"
_DOT_GROUPED = r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?"


@dataclass(frozen=True, eq=False)
class Scale:
    values: Floats
    """For each name of the column. NaN where it is no outcome."""
    recognised: Bools
    """Names that are marks or outcomes of any scale. Only these are safe to quote."""
    words: tuple[str, ...] = ()
    doubt: str = ""
    """Why the numbers can be read in two ways, if they can."""

    def readable(self, column: Coded) -> bool:
        rows = _rows(column)
        defined = ~np.isnan(self.values)
        known = rows[defined | _fold(column.names).isin(MARKS)].sum()
        return bool(rows[defined].any() and known >= MIN_READABLE * rows.sum())


def find_scale(column: Coded) -> Scale:
    """The scale that covers the most rows. On a tie, numbers come before letters and words."""
    text, rows = _fold(column.names), _rows(column)
    numbers, doubt = read_numbers(text)
    readings: list[tuple[Floats, tuple[str, ...]]] = [(numbers, ())]
    if np.isnan(numbers[1:]).any():
        letters = text.str.replace(" ", "")
        readings.append(_ranks(letters, _letter_ladder(letters), column.names))
        for ladder in _LADDERS:
            rungs = [rung.split("|") for rung in ladder]
            readings.append(_ranks(text, [r for r in rungs if text.isin(r).any()], column.names))
    defined = [~np.isnan(values) for values, _ in readings]
    best = int(np.argmax([rows[each].sum() for each in defined]))
    values, words = readings[best]
    recognised = np.any(defined[1:], axis=0) | text.isin(MARKS)
    return Scale(values, recognised, words, "" if best else doubt)


def _rows(column: Coded) -> Floats:
    rows = np.bincount(column.codes, minlength=len(column.names)).astype(float)
    rows[BLANK] = 0
    return rows


def _fold(names: "pd.Index[str]") -> "pd.Index[str]":
    text = names.str.normalize("NFKC").str.lower().str.lstrip("'")
    return text.str.replace("[\u2010-\u2015\u2212]", "-", regex=True)


def read_numbers(text: "pd.Index[str]") -> tuple[Floats, str]:
    percent = np.asarray(text.str.endswith("%"))
    text = text.str.replace(r" ?%$", "", regex=True)
    text = text.where(
        ~text.str.fullmatch(r"[+-]?\d{1,3}(?:[ ']\d{3})+(?:[.,]\d+)?"),
        text.str.replace("[ ']", "", regex=True),
    )
    plain, by_comma, by_dot = (
        np.asarray(text.str.fullmatch(form)) for form in (_PLAIN, _COMMA_GROUPED, _DOT_GROUPED)
    )
    comma, dot = (np.asarray(text.str.contains(mark, regex=False)) for mark in ",.")
    decimal_comma = (comma & ~by_comma & (plain | by_dot)).any()
    decimal_dot = (dot & ~by_dot & (plain | by_comma)).any()
    doubt = ""
    if decimal_comma and not decimal_dot:
        text = text.where(~by_dot, text.str.replace(".", "", regex=False))
    elif not decimal_comma and (decimal_dot or (by_comma & ~plain).any()):
        text = text.where(~by_comma, text.str.replace(",", "", regex=False))
    elif by_comma.any() and not decimal_comma:
        doubt = "a comma before three digits may mark decimals or thousands"
    text = text.where(text.str.fullmatch(_PLAIN), "").str.replace(",", ".", regex=False)
    values = pd.to_numeric(pd.Series(text), errors="coerce").to_numpy(np.float64)
    bare = values[~percent & ~np.isnan(values)]
    if (values[percent] > 1).any() and (bare % 1).any() and bare.max() <= 1:
        doubt = "some are percentages and the others look like fractions of 1"
    return values, doubt


def _letter_ladder(text: "pd.Index[str]") -> list[list[str]]:
    """Grades that nobody got keep their place, so that a step is always the same size."""
    used = set(text[text.str.fullmatch(r"[a-e][+-]?|f[x+-]?|a\*")])
    signs = ("-", "", "+") if any(grade[-1] in "+-" for grade in used) else ("",)
    letters = "edcba" if any(grade[0] == "e" for grade in used) else "dcba"
    ladder: list[str] = [grade for grade in ("f-", "f", "f+", "fx") if grade in used]
    ladder += [letter + sign for letter in letters for sign in signs] + ["a*"]
    places = [ladder.index(grade) for grade in used]
    return [[grade] for grade in ladder[min(places) : max(places) + 1]] if used else []


def _ranks(
    text: "pd.Index[str]", rungs: Sequence[Sequence[str]], written: "pd.Index[str]"
) -> tuple[Floats, tuple[str, ...]]:
    values = np.full(len(text), np.nan)
    words = []
    for rank, spellings in enumerate(rungs):
        here = text.isin(spellings)
        values[here] = rank
        words.append(spellings[0].upper() if len(spellings[0]) <= 2 else written[here][0])
    return values, tuple(words)
