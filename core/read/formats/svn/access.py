"""Reads Apache access logs, in the common and the combined format."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ....base.errors import InputError
from ....base.words import count
from ....model.settings import Settings
from ...sources.source import Source
from ...tables.table import Table
from .protocol import SPECIAL, Request, name_commands, resumes
from .server_log import APACHE_TIME, ServerLog, opens_with

_LINE = re.compile(
    # A virtual host or a chain of proxies may come first. A user's name may have spaces.
    r"(?:[^\s,]+, )*[^\s,]+ (?:(?:[^\s,]+, )*[^\s,]+ (?=- [^\[]))?\S+ "
    rf"(?P<user>[^\[]+) {APACHE_TIME} "
    r'"(?P<method>[A-Z-]+) (?P<address>[^\s"]+)(?: [^"]*)?" (?P<status>\d{3})\b(?P<rest>.*)'
)
_OLD_CLIENT = re.compile(r"SVN/1\.[0-7]\.")
_REFUSALS = {"401": "sign-in handshake", "403": "refused request"}


def is_access_log(source: Source) -> bool:
    return opens_with(_LINE, source)


def read_access_logs(sources: Sequence[Source], settings: Settings) -> Table:
    """A row per svn command. Requests for the server's other pages are left out."""
    log: ServerLog[Request] = ServerLog(sources, settings)
    request_of = lru_cache(maxsize=4096)(Request.of)
    repositories: set[str] = set()
    unsure: list[tuple[str, int, str]] = []  # Public addresses, by user and position.
    old_clients = 0
    for line, time, fields in log.matches(_LINE):
        user, address = fields["user"], fields["address"].replace("/%21svn/", SPECIAL)
        repository, special, _ = address.partition(SPECIAL)
        if special and fields["status"] < "400":
            repositories.add(repository + "/")
        if reason := _REFUSALS.get(fields["status"]):
            log.dropped[reason] += 1
            continue
        log.add(user, time, line, request_of(fields["method"], address))
        if "SVN/" in fields["rest"]:
            old_clients += bool(_OLD_CLIENT.search(fields["rest"]))
        elif not special and user in log.entries:
            unsure.append((user, len(log.entries[user]) - 1, address))

    if not repositories and len(unsure) == sum(map(len, log.entries.values())):
        raise InputError(
            f"{log.name} is a web server's log with no Subversion requests. "
            "To study its visitors, save it as a table with a person, an activity and a time."
        )
    _drop_other_pages(log, unsure, tuple(repositories))
    log.notes.append("An access log cannot tell log, blame and list apart, so they share a name.")
    if old_clients:
        log.notes.append(
            f"Clients older than Subversion 1.8 sent {count(old_clients, 'request')}. "
            "Their checkouts, updates and imports may be misnamed. The action log is more exact."
        )
    return log.table(name_commands, resumes)


def _drop_other_pages(
    log: ServerLog[Request], unsure: list[tuple[str, int, str]], repositories: tuple[str, ...]
) -> None:
    outside = {
        (user, position)
        for user, position, address in unsure
        if not (address + "/").startswith(repositories)
    }
    for user, entries in log.entries.items():
        entries[:] = [e for position, e in enumerate(entries) if (user, position) not in outside]
    if outside:
        log.dropped["not a Subversion request"] = len(outside)
        log.notes.append(f"Left out {count(len(outside), 'request')} for pages outside Subversion.")
