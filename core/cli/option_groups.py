"""The options that commands share. Those named after a field of `Settings` set that field."""

from argparse import SUPPRESS, Action, ArgumentParser
from collections.abc import Callable
from pathlib import Path

from ..model.choices import DISTANCE_NAMES, METHOD_NAMES
from ..model.settings import NO_COLUMN, PARTS, Settings


def _group(parser: ArgumentParser, title: str) -> Callable[..., Action]:
    """An option that is left out stays unset, so that a recipe or a preset can set it."""
    return parser.add_argument_group(title, argument_default=SUPPRESS).add_argument


def add_reading(parser: ArgumentParser) -> None:
    for add_group in (_add_columns, _add_outcomes, _add_texts, _add_tidying, _add_filters):
        add_group(parser)


def _add_columns(parser: ArgumentParser) -> None:
    add = _group(parser, "reading (guessed when left out)")
    add("--kind", choices=PARTS, help="what to group")
    add("--actor", metavar="COLUMN", help="who did each action")
    add(
        "--activity",
        metavar="COLUMN",
        action="append",
        help="what was done; repeat to join columns",
    )
    add("--time", metavar="COLUMN", help="when it was done")
    add("--time-format", metavar="FORMAT", help="day-first, month-first or a strptime pattern")
    add("--session", metavar="COLUMN", help="the session that each action belongs to")
    add(
        "--by-day", dest="session", action="store_const", const=NO_COLUMN, help="a session is a day"
    )
    add("--case", metavar="COLUMN", help="what the work was on, such as a ticket")
    add("--end", metavar="COLUMN", help="when each action ended")
    add("--area", metavar="COLUMN", help="where the work was, such as a file's path")
    add("--idle-gap", type=float, metavar="MINUTES", help="a longer pause starts a new session")
    add("--label", metavar="COLUMN", action="append", help="a known label, such as a role")
    add("--labels", type=Path, metavar="FILE", default=None, help="a table of ids and known labels")
    add("--sheet", metavar="NAME", help="the sheet of a workbook that holds the log")
    add("--encoding", metavar="NAME", help="such as cp1251")
    add("--delimiter", metavar="CHARACTER", help="what separates the cells")


def _add_outcomes(parser: ArgumentParser) -> None:
    add = _group(parser, "outcome tables")
    add("--module", metavar="COLUMN", action="append", help="a course or test; repeat to join")
    add("--token", metavar="COLUMN", help="what went through the modules, such as a student")
    add("--outcome", metavar="COLUMN", help="a number, a letter grade, or pass and fail")
    about = "what the rows stand for: outcomes, or in a matrix modules or tokens"
    add("--rows", choices=["outcomes", "modules", "tokens"], help=about)
    add(
        "--similar", type=Path, metavar="PAIRS.csv", help="two columns of modules known to be alike"
    )
    about = "modules that agree on this are known to be alike; repeat to narrow"
    add("--similar-by", metavar="COLUMN", action="append", help=about)
    about = f"the fewest tokens that make two modules comparable; default: {Settings.min_shared}"
    add("--min-shared", type=int, metavar="N", help=about)
    add("--features", choices=["all", "study"], help="what the learned distance sees; default: all")
    add("--part", metavar="NAME", help="group only this part of a table too large to draw")


def _add_texts(parser: ArgumentParser) -> None:
    add = _group(parser, "texts")
    add("--text", metavar="COLUMN", help="group the texts in this column; for git, 'message'")
    add("--effort", metavar="COLUMN", help="numbers such as hours or story points")
    add("--prefix-label", action="store_true", help="use a prefix such as fix: as a known label")
    about = "count texts, the effort column, or that with a cap; default for lines: capped"
    add("--measure", choices=["texts", "effort", "capped"], help=about)
    add("--keep-merges", action="store_true", help="keep the messages of merges")


def _add_tidying(parser: ArgumentParser) -> None:
    add = _group(parser, "tidying")
    for things in ("people", "activities"):
        about = "the other names become the first; repeatable"
        add(f"--merge-{things}", metavar="NAME", nargs="+", action="append", help=about)
    add("--skip-bots", action="store_true", help="leave out accounts that look automatic")
    add("--keep-bots", action="store_true", help="keep named bots in a history, and in topics")
    about = "in a history, do not merge this name for its e-mail address; repeatable"
    add("--keep-apart", metavar="NAME", action="append", help=about)
    add("--keep-aliases", action="store_true", help="merge no names for their address")
    add("--skip-coauthors", action="store_true", help="do not count Co-authored-by")
    add("--collapse-repeats", action="store_true", help="count a run of one activity once")


def _add_filters(parser: ArgumentParser) -> None:
    add = _group(parser, "filters")
    add("--since", metavar="YYYY-MM-DD", help="the first day to keep")
    add("--until", metavar="YYYY-MM-DD", help="the last day to keep")
    for things in ("people", "activities"):
        add(f"--only-{things}", metavar="NAME", action="append", help="keep this one; repeatable")
        add(f"--skip-{things}", metavar="NAME", action="append", help="drop this one; repeatable")
    add("--min-events", type=int, metavar="N", help="per person; default: 30, less in a small log")


def add_analysis(parser: ArgumentParser) -> None:
    add = _group(parser, "analysis")
    add("--preset", choices=["study"], help="run the study's own method")
    add("--recipe", type=Path, metavar="R.toml", help="start from saved settings")
    add("--pseudonyms", action="store_true", help="replace people's names in every output")
    about = "a column that names nobody, so that pseudonyms show its values; repeatable"
    add("--safe-column", dest="safe_columns", metavar="COLUMN", action="append", help=about)
    about = "count these values of a known label as one; repeatable"
    add("--merge", dest="merged_labels", metavar="VALUE", nargs="+", action="append", help=about)
    add("--seed", type=int, metavar="N", help=f"default: {Settings.seed}")
    add("--noise", type=float, metavar="SHARE", help=f"of process trees; default: {Settings.noise}")
    add(
        "--tree-activities",
        type=int,
        metavar="N",
        help=f"the most activities in trees; default: {Settings.tree_activities}",
    )


def add_comparing(parser: ArgumentParser) -> None:
    add = _group(parser, "comparing")
    about = 'the label to match; default: the first; "" ranks by stability'
    add("--against", metavar="LABEL", default=None, help=about)
    add("-k", type=int, help="the number of groups; default: as many as the label has values")
    add("--method", metavar="M", help="for the curves over k: any but dbscan and hdbscan")
    add("--slow", action="store_true", default=False, help="include ged however long it takes")


def add_grouping(parser: ArgumentParser) -> None:
    add = _group(parser, "grouping")
    choices = "; ".join(f"for {kind}: {names}" for kind, names in DISTANCE_NAMES.items())
    add("--distance", metavar="D", help=f"{choices}; default for people: ways")
    add("--method", metavar="M", help=f"{METHOD_NAMES}; default for people: auto")
    add("-k", type=int, help="the number of groups; default: the suggested one")
    add("--max-k", type=int, metavar="K", help="the largest k to try; default: 20 or more")
    add("--eps", type=float, metavar="RADIUS", help="for dbscan; default: the knee of the curve")
    add("--min-size", type=int, metavar="N", help="for dbscan and hdbscan: the smallest group")
