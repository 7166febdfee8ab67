"""From a message to its words, as a developer would read it."""

import re
import unicodedata

_CONVENTIONAL = (
    "feat|feature|fix|bugfix|hotfix|docs?|style|refactor|perf|tests?|build|ci|chore|revert|bump"
)
PREFIX = re.compile(rf"\s*({_CONVENTIONAL})(?:\(([^()]{{0,60}})\))?!?:\s*", re.IGNORECASE)
_BRANCH = r"(?:master|main|trunk|dev(?:elop(?:ment)?)?|\S+/\S+|[0-9a-f]{7,40})"
# Only what version control writes itself: "Merge tags in the admin panel" is a task.
MERGE = re.compile(
    r"\s*merged? (pull request #?\d|pr #?\d|in \S+ \(pull"
    rf"|((remote[- ](tracking )?)?branch(es)?|tag|commit) "
    rf"(['\"]|{_BRANCH}( |$)|\S+$|\S+ into {_BRANCH}$)"
    rf"|{_BRANCH} into \S+$|\S+ into {_BRANCH}$)",
    re.IGNORECASE,
)
MOST_CHARACTERS = 300

_TRAILER = re.compile(r"\b(\w+(-\w+)?-by|git-svn-id|change-id|reviewed-on):.*", re.IGNORECASE)
_NOISE = re.compile(
    r"""
    \b[a-z]+://\S+ | \S+@\S+\.\S+ | (?<!\w)@[\w-]+                # links, addresses, mentions
    | \b(?i:close[sd]?|fixe[sd]|resolve[sd]?|refs?|issue|bug|gh|pr):?[\ -]\#?\d+  # "fixes #12"
    | \b(?!UTF|SHA|ISO)[A-Z][A-Z0-9]+-\d+ | \[(?i:skip\ ci|ci\ skip)\]  # tickets, CI markers
    | \b(?=[a-f]*\d)[0-9a-f]{7,40}\b | \b[rv]\d[\w.]*              # hashes, revisions, versions
    """,
    re.VERBOSE,
)
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
# Scripts that are written without spaces.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
# \w leaves out the vowel signs of Indian scripts, which would cut their words into letters.
_WORD = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0980-\u0dff])+)")

# Not a general list, since those hold words that matter here, such as "move", "name" and "empty".
STOP_WORDS = frozenset(
    """
    a about after again all also an and any are as at be because been before being but by can could
    did do does doesn don for from had has have if in instead into is isn it its just more my no not
    now of on only or our out over should so some than that the their them then there these they
    this those to too up us via was we were when where which while will with without would you your
    der die das den dem ein eine einen und oder im von vom zu zum zur mit für auf bei ist nicht
    le la les un une des du de et pour dans sur avec au aux el los las una del en para con por se
    os um uma da na em com il di per het een van voor и в на для по не из от при
    """.split()  # noqa: SIM905
)


def first_line(text: str) -> str:
    return text.strip()[:MOST_CHARACTERS].partition("\n")[0].strip()


def split_prefix(line: str) -> tuple[str | None, str]:
    """`split_prefix("fix(api): crash")` is `("fix", "api crash")`."""
    if found := PREFIX.match(line):
        return found[1].lower(), f"{found[2] or ''} {line[found.end() :]}".strip()
    return None, line


def words(line: str) -> list[str]:
    """In lower case and in order, with identifiers split and nothing that is only a reference."""
    line = _NOISE.sub(" ", _TRAILER.sub("", unicodedata.normalize("NFKC", line)))
    found = []
    for unspaced, word in _WORD.findall(_HUMP.sub(" ", line).casefold()):
        if unspaced:
            found += [unspaced[start : start + 2] for start in range(max(1, len(unspaced) - 1))]
        elif len(word) > 1 and word not in STOP_WORDS and not word[0].isdigit():
            found.append(word)
    return found
