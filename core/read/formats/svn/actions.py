"""Reads the action log of Apache (`%t %u %{SVN-ACTION}e`) or of svnserve."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ....model.settings import Settings
from ...sources.source import Source
from ...tables.table import Table
from .server_log import APACHE_TIME, ServerLog, opens_with

# A burst gets the name of the first row whose actions it all has. Some servers record an update
# as `status` and a switch as `diff`, but only a working copy asks for inherited properties.
_COMMANDS = (
    ("import", {"commit", "get-inherited-props", "get-dir"}),
    ("copy", {"commit", "get-mergeinfo"}),
    ("commit", {"commit"}),
    ("merge", {"diff", "get-mergeinfo"}),
    ("switch", {"switch"}),
    ("switch", {"diff", "get-inherited-props"}),
    ("update", {"update"}),
    ("update", {"status", "get-inherited-props"}),
    ("checkout", {"checkout-or-export", "get-inherited-props"}),
    ("export", {"checkout-or-export"}),
    ("diff", {"diff"}),
    ("status", {"status"}),
    ("lock", {"lock"}),
    ("unlock", {"unlock"}),
    ("propset", {"change-rev-prop"}),
    ("svnsync", {"replay"}),
    ("mergeinfo", {"get-mergeinfo"}),
    ("blame", {"get-file-revs"}),
    ("log", {"log"}),
    ("list", {"list"}),
    ("cat", {"get-file"}),
    ("propget or proplist", {"get-dir"}),
    ("propget or proplist", {"rev-proplist"}),
    ("propget or proplist", {"get-inherited-props"}),
    ("info", {"stat"}),
)
_FETCHES = {"checkout-or-export", "update", "status", "switch", "diff"}
_KNOWN = "|".join(sorted({action for _, actions in _COMMANDS for action in actions}))
_ARGUMENTS = r"(?P<arguments> (?:[/(]|r\d).*)"
_APACHE = re.compile(
    rf"(?:\S+ )?{APACHE_TIME} (?P<user>.+?) (?:(?P<action>[a-z-]+){_ARGUMENTS}|-)$"
)
_SVNSERVE = re.compile(
    r"\d+ (?P<time>\d{4}-\d\d-\d\dT[\d:.]+Z) \S+ (?P<user>\S+) \S+ "
    r"(?P<action>[a-z-]+|ERR)(?P<arguments>(?: .*)?)$"
)
_FIRST_APACHE_LINE = re.compile(rf"(?:\S+ )?{APACHE_TIME} .+? (?:(?:{_KNOWN}){_ARGUMENTS}|-$)")


def is_action_log(source: Source) -> bool:
    return opens_with(_FIRST_APACHE_LINE, source) or opens_with(_SVNSERVE, source)


def read_action_logs(sources: Sequence[Source], settings: Settings) -> Table:
    """A row per svn command."""
    log: ServerLog[str] = ServerLog(sources, settings)
    pattern = _SVNSERVE if opens_with(_SVNSERVE, sources[0]) else _APACHE
    for line, time, fields in log.matches(pattern):
        action = fields["action"]
        if action in (None, "ERR"):
            log.dropped["no action"] += 1
            continue
        if action == "get-dir" and "text" in fields["arguments"].split():
            action = "list"  # As it was asked for before Subversion 1.10.
        log.add(fields["user"], time, line, sys.intern(action))
    return _offer_first_word(log.table(_name_commands))


def _name_commands(burst: list[str]) -> Iterator[tuple[int, str]]:
    """Where each command starts, and its name. Scripts run several without a pause."""
    start, seen = 0, set[str]()
    for position, action in enumerate(burst):
        if "commit" in seen or (action == "commit" and seen & _FETCHES):
            yield start, _name(seen)
            start, seen = position, set()
        seen.add(action)
    yield start, _name(seen)


def _name(actions: set[str]) -> str:
    return next((name for name, needed in _COMMANDS if needed <= actions), "other")


def _offer_first_word(table: Table) -> Table:
    """Some servers write the repository after the user, which looks like a name in two words."""
    users = table.cells["user"]
    if not users.str.contains(" ").all():
        return table
    note = (
        f"Every user in {table.name} has several words. If they end with the repository, "
        "choose the column 'first word' as the person."
    )
    cells = table.cells.assign(**{"first word": users.str.replace(r" .*", "", regex=True)})
    return replace(table, cells=cells, notes=(*table.notes, note))
