"""What kind of work a commit or a task is, from its prefix, its files and its words."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from ...model.files import Files
from ..formats.git.file_kinds import file_kind
from .cleaning import PREFIX

FEATURE, FIX, TESTS, DOCS, BUILD, TIDYING = "Features", "Fixes", "Tests", "Docs", "Build", "Tidying"
OTHER = "Other"
PURPOSES = (FEATURE, FIX, TESTS, DOCS, BUILD, TIDYING, OTHER)

_PREFIXES = {
    FEATURE: "feat feature perf",
    FIX: "fix bugfix hotfix",
    TESTS: "test tests",
    DOCS: "doc docs",
    BUILD: "build ci bump",
    TIDYING: "refactor style",
}
_BY_PREFIX = {prefix: purpose for purpose, own in _PREFIXES.items() for prefix in own.split()}
_BY_FILES = {"test": TESTS, "docs": DOCS, "translation": DOCS, "build": BUILD, "CI": BUILD}

_RULES = (
    (
        DOCS,
        r"docs?|document(ation|ed|ing|s)?|readme|javadocs?|docstrings?|typos?|changelog|tutorials?"
        r"|wording|grammar|spelling|faq|contributing",
    ),
    (
        BUILD,
        r"bump\w*|upgrad\w+|dependenc\w+|deps|releas(e|ed|ing)|ci|travis|workflows?|makefile|pom"
        r"|maven|gradle|docker\w*|autoupdate|lock.?file|^version \d|^v?\d+\.\d+",
    ),
    (TESTS, r"tests?|testing|test.?cases?|unit.?tests?|coverage|flaky|fixtures?"),
    (
        FIX,
        r"(bug|hot)?fix\w*|bugs?|crash\w*|regression|broken|wrong\w*|incorrect\w*|fail(s|ed|ing|ure)"
        r"|npe|leaks?|deadlock|race|prevent\w*|correct(s|ed|ly|ion)?|resolv(e|es|ed)|workaround",
    ),
    (
        TIDYING,
        r"refactor\w*|clean\w*|tidy\w*|simplif\w+|renam\w+|(re)?format(ted|ting)|reformat|lint\w*"
        r"|unused|unnecessary|redundant|obsolete|dead code|whitespace|polish\w*|reorgani[sz]\w+"
        r"|restructur\w+|deprecat\w+",
    ),
    (
        FEATURE,
        r"add(s|ed|ing)?|implement(s|ed|ing)?|introduc\w+|support\w*|allow\w*|enabl\w+|creat\w+|new"
        r"|initial|provid\w+|expos\w+",
    ),
    (TIDYING, r"remov\w+|mov(e|es|ed|ing)|delet\w+|drop\w*|extract\w*|replac\w+|split\w*|inlin\w+"),
    (FIX, r"avoid\w*|handl(e|es|ed)|ensur\w+|don.?t|do not"),
)
_ANY = "|".join(f"(?P<cue{number}>{words})" for number, (_, words) in enumerate(_RULES))
_CUES = re.compile(rf"(?<![^\W_])(?:{_ANY})(?![^\W_])")
NEAR_WORDS = 4


def purpose_of(message: str, file_kinds: Collection[str] = ()) -> str:
    if (prefix := PREFIX.match(message)) and (told := _BY_PREFIX.get(prefix[1].lower())):
        return told
    touched = {_BY_FILES.get(kind) for kind in file_kinds}
    if len(touched) == 1 and (only := touched.pop()):
        return only
    # A change to code is not docs or tests for mentioning them.
    ruled_out = (DOCS, TESTS) if "code" in file_kinds else ()
    first, start, message = OTHER, 0, message.lower()
    for cue in _CUES.finditer(message):
        purpose = _RULES[int(str(cue.lastgroup)[3:])][0]
        if first != OTHER and message.count(" ", start, cue.start()) > NEAR_WORDS:
            break
        # What a message is about beats its verb, as in "fix the docs".
        if purpose in (DOCS, TESTS, BUILD) and purpose not in ruled_out:
            return purpose
        if first == OTHER and purpose not in ruled_out:
            first, start = purpose, cue.start()
    return first


def purposes(messages: Sequence[str], files: Files) -> list[str]:
    kinds = [*map(file_kind, files.paths)]
    touched: list[set[str]] = [set() for _ in messages]
    for row, file in zip(files.row.tolist(), files.file.tolist(), strict=True):
        touched[row].add(kinds[file])
    return [*map(cache(purpose_of), messages, map(frozenset, touched))]
