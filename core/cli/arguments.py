"""The command line's options. Those named after a field of `Settings` set that field."""

from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..settings import NO_COLUMN, Settings

COMMANDS = {
    "inspect": "show what was read, and what was left out",
    "cluster": "find the groups",
    "compare": "rank the distances and methods",
    "models": "mine one process tree per person",
    "identify": "tell whose session it is",
}


def parse(argv: list[str]) -> Namespace:
    """Without a command, the arguments are the dashboard's."""
    command, *rest = argv if argv and argv[0] in COMMANDS else ["dashboard", *argv]
    parser = _dashboard_parser() if command == "dashboard" else _command_parser(command)
    parser.set_defaults(command=command)
    if command in ("identify", "models"):
        parser.set_defaults(kind="people")
    return parser.parse_intermixed_args(rest)


def options(arguments: Namespace) -> dict[str, Any]:
    """The settings that were given, as keywords for the Python API."""
    names = {field.name for field in fields(Settings)} | {"preset", "recipe", "similar"}
    return {name: value for name, value in vars(arguments).items() if name in names}


def flag(setting: str) -> str:
    return "-k" if setting == "k" else "--" + setting.replace("_", "-")


def _dashboard_parser() -> ArgumentParser:
    commands = "\n".join(f"  logkin {name:<9} {about}" for name, about in COMMANDS.items())
    parser = ArgumentParser(
        "logkin",
        description="Find who works alike. Without a command, open the dashboard.\n\n"
        f"commands (each has its own --help):\n{commands}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a log to load")
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    _add_reading(parser)
    _add_analysis(parser)
    _add_grouping(parser)
    return parser


def _command_parser(command: str) -> ArgumentParser:
    parser = ArgumentParser(f"logkin {command}", description=COMMANDS[command].capitalize() + ".")
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--json", action="store_true", help="print one JSON object")
    _add_reading(parser)
    _add_analysis(parser)
    if command == "cluster":
        _add_grouping(parser)
        add("--quick", action="store_true", help="skip the resampling behind the verdict")
        add("--out", type=Path, metavar="GROUPS.csv", help="write each member's group")
        add("--distances", type=Path, metavar="PAIRS.csv", help="write a,b,distance for each pair")
        add("--report", type=Path, metavar="R.html", help="write a report that works offline")
        add("--save-recipe", type=Path, metavar="R.toml", help="write the settings, to repeat this")
    if command == "compare":
        _add_comparing(parser)
    if command == "identify":
        add("--unknown", type=Path, metavar="FILE", help="sessions with no owner")
        add("--out", type=Path, metavar="CANDIDATES.csv", help="write the candidates for those")
        add("--report", type=Path, metavar="R.html", help="write a report that works offline")
        for name, what in (("session-events", "events per session"), ("sessions", "sessions each")):
            add(f"--min-{name}", type=int, default=SUPPRESS, metavar="N", help=f"the fewest {what}")
    if command == "models":
        add("--out", type=Path, metavar="DIR", help="write a model file per person")
        add("--format", choices=["ptml", "pnml"], default="ptml", help="default: ptml")
    return parser


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "reading (guessed when left out)", argument_default=SUPPRESS
    ).add_argument
    add("--kind", choices=["people", "modules", "texts"], help="what to group")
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
    add("--idle-gap", type=float, metavar="MINUTES", help="a longer pause starts a new session")
    add("--label", metavar="COLUMN", action="append", help="a known label, such as a role")
    add("--labels", type=Path, metavar="FILE", default=None, help="a table of ids and known labels")
    add("--sheet", metavar="NAME", help="the sheet of a workbook that holds the log")
    add("--encoding", metavar="NAME", help="such as cp1251")
    add("--delimiter", metavar="CHARACTER", help="what separates the cells")

    add = parser.add_argument_group("outcome tables", argument_default=SUPPRESS).add_argument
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

    add = parser.add_argument_group("texts", argument_default=SUPPRESS).add_argument
    add("--text", metavar="COLUMN", help="group the texts in this column; for git, 'message'")
    add("--effort", metavar="COLUMN", help="numbers such as hours or story points")
    add("--prefix-label", action="store_true", help="use a prefix such as fix: as a known label")
    add("--keep-merges", action="store_true", help="keep the messages of merges")
    add("--keep-bots", action="store_true", help="keep the texts that bots wrote")

    add = parser.add_argument_group("tidying", argument_default=SUPPRESS).add_argument
    for things in ("people", "activities"):
        about = "the other names become the first; repeatable"
        add(f"--merge-{things}", metavar="NAME", nargs="+", action="append", help=about)
    add("--skip-bots", action="store_true", help="leave out accounts that look automatic")
    add("--collapse-repeats", action="store_true", help="count a run of one activity once")

    add = parser.add_argument_group("filters", argument_default=SUPPRESS).add_argument
    add("--since", metavar="YYYY-MM-DD", help="the first day to keep")
    add("--until", metavar="YYYY-MM-DD", help="the last day to keep")
    for things in ("people", "activities"):
        add(f"--only-{things}", metavar="NAME", action="append", help="keep this one; repeatable")
        add(f"--skip-{things}", metavar="NAME", action="append", help="drop this one; repeatable")
    add("--min-events", type=int, metavar="N", help="per person; default: 30, less in a small log")


def _add_analysis(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("analysis", argument_default=SUPPRESS).add_argument
    add("--preset", choices=["study"], help="run the study's own method")
    add("--recipe", type=Path, metavar="R.toml", help="start from saved settings")
    add("--pseudonyms", action="store_true", help="replace people's names in every output")
    add("--seed", type=int, metavar="N", help=f"default: {Settings.seed}")
    add("--noise", type=float, metavar="SHARE", help=f"of process trees; default: {Settings.noise}")
    add(
        "--tree-activities",
        type=int,
        metavar="N",
        help=f"the most activities in trees; default: {Settings.tree_activities}",
    )


def _add_comparing(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("comparing", argument_default=SUPPRESS).add_argument
    about = 'the label to match; default: the first; "" ranks by stability'
    add("--against", metavar="LABEL", default=None, help=about)
    about = "count these values of the label as one; repeatable"
    add("--merge", dest="merged_labels", metavar="VALUE", nargs="+", action="append", help=about)
    add("-k", type=int, help="the number of groups; default: as many as the label has values")
    add("--method", metavar="M", help="for the curves over k")
    add("--slow", action="store_true", default=False, help="include ged however long it takes")


def _add_grouping(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("grouping", argument_default=SUPPRESS).add_argument
    add("--distance", metavar="D", help="default for people: habits")
    add("--method", metavar="M", help="default for people: spectral")
    add("-k", type=int, help="the number of groups; default: the suggested one")
    add("--max-k", type=int, metavar="K", help=f"the largest k to try; default: {Settings.max_k}")
    add("--eps", type=float, metavar="RADIUS", help="for dbscan; default: the knee of the curve")
    add("--min-size", type=int, metavar="N", help="for dbscan and hdbscan: the smallest group")
