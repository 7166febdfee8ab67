"""The words that people put in headers, and how well a header fits each role."""

import re
import unicodedata
from dataclasses import dataclass


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True)
class Role:
    standard: str
    """The role's key in XES."""
    tiers: tuple[frozenset[str], ...]
    """Words that name the role, the surest first."""
    suffixes: frozenset[str] = frozenset()
    """Words that may follow without changing the meaning, as in "event type"."""

    def fit(self, header: str) -> int:
        """0 for no fit, and more for a better one.

        The last word decides, so "assigned user" names a person and "user country" does not.
        """
        if header.casefold() == self.standard:
            return 100
        parts = words(header)
        whole = "".join(parts)
        while len(parts) > 1 and parts[-1] in _SUFFIXES | self.suffixes:
            parts.pop()
        for rank, tier in enumerate(self.tiers):
            if whole in tier or "".join(parts) in tier:
                return 50 - 10 * rank
            if parts and parts[-1] in tier:
                return 45 - 10 * rank
        return 0


IDS = _set("id no nr num number key code uuid guid")
_SUFFIXES = IDS | _set("name names full display label title email")

ACTOR = Role(
    "org:resource",
    (
        _set(
            "actor who user username userid resource employee person performer originator worker "
            "staff staffmember developer operator agent analyst engineer technician clerk member "
            "participant student learner performedby doneby executedby benutzer mitarbeiter "
            "bearbeiter ressource utilisateur employe usuario empleado utente medewerker gebruiker "
            "benutzername nutzer anwender sachbearbeiter collaborateur"
        ),
        _set("author by committer contributor handler executor updater dev uid"),
        _set(
            "assignee assignedto owner login account email name fullname vollstandigername "
            "nomcomplet"
        ),
    ),
    suffixes=_set("ids login principal address in"),  # "in" as in "Bearbeiter/in"
)
ACTIVITY = Role(
    "concept:name",
    (
        _set(
            "activity action what aktivitat aktion tatigkeit activite actividad accion attivita "
            "activiteit actie"
        ),
        _set(
            "event eventname eventtype task command cmd operation operations step verb ereignis "
            "ereignisname vorgang arbeitsschritt tache"
        ),
        _set("status state stage type field fieldname"),
    ),
    suffixes=_set("type kind performed taken done en"),
)
SESSION = Role(
    "session",
    (_set("session sessionid sitzung sesion sessie"), _set("login logon visit sitting")),
)
CASE = Role(
    "case:concept:name",
    (
        _set("case caseid trace processinstance fall"),
        _set("order ticket issue incident claim request application patient invoice instance"),
    ),
)
LABEL = Role(
    "org:role",
    (
        _set(
            "role team group department dept manager supervisor unit division squad position job "
            "function grade level seniority rank cohort office site usertype employeetype "
            "rolle abteilung gruppe equipe equipo rol departement departamento afdeling"
        ),
    ),
)
AREA = Role("area", (_set("area file files filename filepath path folder"),))
MESSAGE = Role(
    "text",
    (
        _set("text message msg commitmessage summary titel nachricht resume"),
        _set("title subject headline"),
        _set("description comment body note notes"),
    ),
)
LIFECYCLE = Role("lifecycle:transition", (_set("lifecycle lifecycletransition"),))

GROUP = "org:group"
"""The XES key that stands in for the actor in a log that names nobody."""
GRANULARITIES = ("coarse", "medium", "fine")
"""The headers of KaVE's activities. Where all three occur, the last is the activity."""

NOT_PEOPLE = _set("useragent httpuseragent")
BYSTANDERS = _set("affected target related entity recipient betroffene betroffener")
"""Words for the person to whom something was done, as in "affected user"."""
TIME_WORDS = _set(
    "time timestamp date datetime when ts stamp epoch "
    "zeit zeitstempel zeitpunkt datum uhrzeit heure horodatage fecha hora tijd"
)
FILLER_WORDS = _set(
    "event activity action task step of at on day occurred logged utc local unix ms"
)
"""Words that leave a time the event's own, unlike "login" in "login time"."""
START_WORDS = _set("start started begin began beginn debut inicio")
END_WORDS = _set("end ended complete completed completion finish finished ende")
NOT_EVENT_TIMES = _set(
    "due deadline birth birthday born dob hire hired joined expiry expires planned export "
    "exported duration spent elapsed"
)

_RUN_TOGETHER = re.compile(r"\b(start|end|event)(?=(?:date|time|timestamp|datum|zeit)\b)")


def words(header: str) -> list[str]:
    """The words of a header, in lower case and without accents."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", header))
    found = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).casefold())
    return _RUN_TOGETHER.sub(r"\1 ", " ".join(found)).split()


def is_known(header: str) -> bool:
    """Whether a cell reads like the header of an event log's column."""
    if any(map(str.isdigit, header)):
        return False
    return bool(TIME_WORDS.intersection(words(header)[-1:])) or any(
        role.fit(header) for role in (ACTOR, ACTIVITY, SESSION, CASE, LABEL)
    )
