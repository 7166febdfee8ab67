"""Finds names in text, in any case, alphabet and spacing. More names make it no slower."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from anyascii import anyascii

# No vowels, so that no pseudonym spells a word or a name.
SYMBOLS = "23456789bcdfghjkmnpqrstvwxz"
PSEUDONYM = re.compile(rf"(?:person|hidden)-[{SYMBOLS}]{{4,}}")
_UNSPACED = "\u0e01-\u0eff\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3"
_LETTER = rf"[^\W\d_{_UNSPACED}]"
# A name may begin at any of these: "toAnnLee2" has four.
_TOKEN = re.compile(
    rf"{PSEUDONYM.pattern}|\d+|[{_UNSPACED}]|{_LETTER}(?:(?!(?<=[a-z])[A-Z]){_LETTER})*"
)
_LONGEST = 80
_OPENING = 2
_INFLECTED = 4
"""A name this long may take one more letter, as in "Annas" or "Ivanovu"."""


def tokens(text: str) -> list[str]:
    return [_folded(token) for token in _TOKEN.findall(unicodedata.normalize("NFKC", text))]


def spelling(name: str) -> str:
    """The same for "İpek Öz", "IPEK_OZ" and "ipekoz"."""
    return "".join(tokens(name))


@lru_cache(maxsize=100_000)
def _folded(token: str) -> str:
    return re.sub(r"[\W_]", "", anyascii(token.casefold()).lower()) or token


class NameSearch:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` maps the `spelling` to look for to the name that it stands for."""
        self._names = names
        self._openings = {key[:length] for key in names for length in range(1, _OPENING + 1)}
        self._longest = min(max(map(len, names), default=0) + 1, _LONGEST)

    def replace(self, text: str, substitute: Callable[[str], str]) -> str:
        """`text` with each name in it replaced, the longest where several begin together."""
        normal, pieces, done = unicodedata.normalize("NFKC", text), [], 0
        for start, end, name in self._find(normal):
            pieces += [normal[done:start], substitute(name)]
            done = end
        return "".join([*pieces, normal[done:]]) if pieces else text

    def _find(self, text: str) -> Iterator[tuple[int, int, str]]:
        found = list(_TOKEN.finditer(text))
        folded, free = [_folded(token[0]) for token in found], 0
        for first, opening in enumerate(folded):
            if first < free or opening[:_OPENING] not in self._openings:
                continue
            run, name = "", None
            for last in range(first, len(folded)):
                if len(run := run + folded[last]) > self._longest:
                    break
                if run in self._names:
                    name, free = self._names[run], last + 1
                elif len(run) > _INFLECTED and run[-1] in "aeimsuy" and run[:-1] in self._names:
                    name, free = self._names[run[:-1]], last + 1
            if name is not None:
                yield found[first].start(), found[free - 1].end(), name
