"""Names in a log that look like one person's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...base.sets import joined
from ...model.settings import NameSets, Settings, Stage
from ...read.rows.identities import MOST_NAMES, SHARED_MAILBOX, same_addresses
from ..inputs import Inputs
from .kind import PEOPLE, log_columns


def merged_by_address(inputs: Inputs, settings: Settings) -> NameSets:
    real = PEOPLE.real(inputs, settings)
    merges = () if real.keep_aliases else same_addresses(inputs.table(real), real)
    return PEOPLE.shown(inputs, replace(real, merge_people=merges)).merge_people


def suggested_merges(inputs: Inputs, settings: Settings) -> NameSets:
    """Names that look like one person's, the most active first."""

    def suggest() -> NameSets:
        log = PEOPLE.load(
            inputs, replace(PEOPLE.real(inputs, settings).unfiltered, pseudonyms=False)
        )
        names = [log.actors[actor] for actor in (-log.events_per_actor).argsort(kind="stable")]
        cells, actor = inputs.table(settings).cells, log_columns(inputs, settings).actor
        mail = [name for name in cells.columns if "mail" in name.lower() and name != actor][:1]
        pairs = cells[[actor, *mail]].drop_duplicates().to_numpy() if mail else ()
        merged = replace(settings, merge_people=likely_aliases(names, pairs))
        return PEOPLE.shown(inputs, merged).merge_people

    return inputs.remember(Stage.LOG, settings.unfiltered, "aliases", suggest)


def likely_aliases(names: Sequence[str], addresses: Iterable[tuple[str, str]] = ()) -> NameSets:
    """Sets of names that differ only in how they are written, or share an e-mail address.

    Each keeps the order of `names`. `addresses` pairs names with e-mail addresses.
    """
    number = {name: position for position, name in enumerate(names)}
    holders: defaultdict[str, set[int]] = defaultdict(set)
    for name, text in [*zip(names, names, strict=True), *addresses]:
        if name in number:
            for key in _keys(text):
                holders[key].add(number[name])
    # A key that many names share, such as a company's one address, points to nobody.
    sets = joined(same for same in holders.values() if 1 < len(same) <= MOST_NAMES)
    return tuple(tuple(names[one] for one in same) for same in sorted(map(sorted, sets)))


def _keys(text: str) -> list[str]:
    """Ann Lee, "Lee, Ann", ann.lee@example.org and CORP\\AnnLee have a key in common."""
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c)
    )
    mailbox, at, _ = plain.rpartition("\\")[2].partition("@")
    words = re.findall(r"[^\W_]+", mailbox)
    if at and SHARED_MAILBOX.fullmatch(mailbox):
        return []
    # A first name before the @ is common to many, so only the whole address counts then.
    if at and len(words) < 2:
        return [plain]
    if not any(map(str.isalpha, mailbox)):
        return []
    return ["".join(words), "".join(reversed(words))]
