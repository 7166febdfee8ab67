"""Names the svn command behind a run of HTTP requests, in either version of the protocol."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

SPECIAL = "/!svn/"
"""What follows a repository's address in the protocol's own resources."""


class Place(Enum):
    PUBLIC = auto()
    """A path as people write it."""
    HUB = auto()
    """Opens transactions and sends the differences between trees."""
    TREE = auto()
    """A path as it was in one revision."""
    REVISION = auto()
    TRANSACTION = auto()
    DRAFT = auto()
    """A path in an open transaction."""


# In each row, version 2's names come before version 1's.
_PLACES = {
    stub: place
    for place, stubs in (
        (Place.HUB, "me vcc"),
        (Place.TREE, "rvr bc ver"),
        (Place.REVISION, "rev bln"),
        (Place.TRANSACTION, "txn vtxn act wbl"),
        (Place.DRAFT, "txr vtxr wrk"),
    )
    for stub in stubs.split()
}
_ENDINGS = ("MERGE", "LOCK", "UNLOCK")


class Request(NamedTuple):
    method: str
    place: Place
    revision: str = ""
    path: str = ""

    @classmethod
    def of(cls, method: str, address: str) -> "Request":
        _, special, rest = address.partition(SPECIAL)
        stub, _, rest = rest.partition("/")
        place = _PLACES.get(stub, Place.REVISION) if special else Place.PUBLIC
        if place is not Place.TREE or method not in ("PROPFIND", "REPORT"):
            return cls(method, place)
        revision, _, path = rest.partition("/")
        return cls(method, place, revision, path.rstrip("/"))

    @property
    def opens_transaction(self) -> bool:
        return self.method == "MKACTIVITY" or (self.method, self.place) == ("POST", Place.HUB)

    @property
    def asks_differences(self) -> bool:
        return (self.method, self.place) == ("REPORT", Place.HUB)


def resumes(last: Request, following: Request) -> bool:
    """Whether `following` belongs to the command of `last`, despite a pause.

    A command opens with a request for a public path, so the others follow a slow transfer.
    """
    if last.method in _ENDINGS or (last.method, last.place) == ("DELETE", Place.TRANSACTION):
        return False
    return following.place is not Place.PUBLIC or following.method == "MERGE"


def name_commands(burst: Sequence[Request]) -> Iterator[tuple[int, str]]:
    """Where each command starts, and its name. Scripts run several without a pause."""
    start, ended, fetched, opened = 0, False, False, 0
    for position, request in enumerate(burst):
        if request.method == "OPTIONS" and position and burst[position - 1].method != "OPTIONS":
            opened = position
            if ended:
                yield start, _name(burst[start:position])
                start, ended, fetched = position, False, False
        if request.opens_transaction and (fetched or ended):
            cut = opened if opened > start and not ended else position
            yield start, _name(burst[start:cut])
            start, ended, fetched = cut, False, False
        ended |= request.method in _ENDINGS
        fetched |= request.asks_differences
    yield start, _name(burst[start:])


def _name(requests: Sequence[Request]) -> str:
    methods = {request.method for request in requests}
    for position, request in enumerate(requests):
        if request.opens_transaction:
            return _name_write(requests[:position], requests[position:])
    if "MERGE" in methods or any(request.place is Place.DRAFT for request in requests):
        return "commit"  # Its opening is in an earlier log.
    for method, name in (("LOCK", "lock"), ("UNLOCK", "unlock"), ("PROPPATCH", "propset")):
        if method in methods:
            return name
    for position, request in enumerate(requests):
        if request.asks_differences:
            return _name_fetch(requests[:position])
    return _name_query(requests)


def _name_write(before: Sequence[Request], during: Sequence[Request]) -> str:
    changes = {r.method for r in during if r.place is Place.DRAFT or r.method == "COPY"}
    if changes - {"MKCOL"} == {"COPY"}:
        return "copy"
    # An import first asks for inherited properties, which a working copy already holds.
    if _select(before, "REPORT") and changes and changes <= {"MKCOL", "PUT", "PROPPATCH"}:
        return "import"
    for only, name in (({"MKCOL"}, "mkdir"), ({"DELETE"}, "delete"), ({"COPY", "DELETE"}, "move")):
        if changes == only:
            return name
    return "commit"


def _name_fetch(before: Sequence[Request]) -> str:
    """These all ask for differences, and differ in what they look up first."""
    if _select(before, "REPORT", Place.PUBLIC):
        return "status"  # It asks for locks.
    reports, lookups = _select(before, "REPORT"), _select(before, "PROPFIND")
    if len({report.path for report in reports}) > 1:
        return "merge" if lookups else "switch"
    if len(set(lookups)) > 1:
        return "diff"
    if lookups:
        return "checkout" if reports else "export"  # Only working copies inherit properties.
    return "update"


def _name_query(requests: Sequence[Request]) -> str:
    reports, lookups = _select(requests, "REPORT"), _select(requests, "PROPFIND")
    if _select(requests, "GET"):
        return "cat"
    if len({report.path for report in reports}) > 1:
        return "mergeinfo"
    if lookups and requests[-1].place is Place.PUBLIC and requests[-1].method != "OPTIONS":
        return "info"  # It ends by asking for locks.
    if reports and (not lookups or requests[-1].method == "REPORT"):
        return "log, blame or list"
    if any(r.method == "PROPFIND" and r.place is not Place.PUBLIC for r in requests):
        return "propget or proplist"
    return "browse" if all(r.method in ("GET", "HEAD") for r in requests) else "other"


def _select(requests: Sequence[Request], method: str, place: Place = Place.TREE) -> list[Request]:
    return [r for r in requests if r.method == method and r.place is place]
