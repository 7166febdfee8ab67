"""The words in the headers of outcome tables."""

from dataclasses import dataclass

from ..columns.vocabulary import IDS, Role, words


@dataclass(frozen=True)
class _Role(Role):
    def fit(self, header: str) -> int:
        """Also for "id_student", where the id comes first."""
        parts = words(header)
        return super().fit(" ".join(parts[1:]) if len(parts) > 1 and parts[0] in IDS else header)


def _role(standard: str, *tiers: str, suffixes: str = "") -> Role:
    return _Role(
        standard, tuple(frozenset(tier.split()) for tier in tiers), frozenset(suffixes.split())
    )


MODULE = _role(
    "module",
    "module course courseid assessment assignment exam quiz test testcase discipline modul kurs "
    "cours curso corso asignatura vak дисциплина курс",
    "subject class unit paper question item exercise problem task benchmark check fach matiere "
    "предмет",
    "component service job sensor movie product",
    suffixes="case",
)
TOKEN = _role(
    "token",
    "token student studentid sid learner pupil candidate examinee build matrikelnummer matrikel "
    "matrikelnr etudiant eleve estudiante alumno studente leerling студент",
    "user userid uid person participant respondent employee run commit revision sha pipeline "
    "fullname",
    "customer rater sample batch request",
)
OUTCOME = _role(
    "outcome",
    "grade score mark marks note nota cijfer calificacion voto оценка балл",
    "outcome result points gradepoint gradepoints percent percentage rating verdict passed "
    "correct ergebnis punkte resultat resultado",
    "status state conclusion",
    suffixes="pct percent value letter obtained",
)
SURE, WEAK = 45, 30
"""The least fit of a role's surest words, and the most of its vaguest."""

OWNER = _role(
    "department",
    "dept department subject programme program faculty school suite class classname package",
)
"""What tells apart two modules with the same number or name."""
OCCASION = _role("term", "term semester sem year period presentation quarter trimester")
NOT_OUTCOMES = _role(
    "total",
    "total totals grandtotal sum average avg mean median gpa overall count rank credits credit "
    "ects weight age year level semester term maximum minimum pointspossible id cohort group "
    "priority storypoints",
)
"""The rows and columns of a matrix that hold numbers of another kind."""
TOTALS = ("total", "totals", "grand total", "subtotal", "gesamt", "итого")
"""In a long table, where a test may well be called "sum" or "mean"."""
