"""The commands, and the options that each takes."""

from argparse import SUPPRESS, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..findings.questions import QUESTIONS
from ..model.settings import Settings
from .option_groups import add_analysis, add_comparing, add_grouping, add_reading

COMMANDS = {
    "inspect": "show what was read, and what was left out",
    **{question.command: question.about for question in QUESTIONS},
    "models": "mine one process tree per person",
}
_ONLY_FOR = {"models": "people"} | {q.command: q.kind for q in QUESTIONS if q.kind}
SIDE_FILES = ("labels", "similar", "unknown", "recipe")
OUTPUTS = ("out", "distances", "report", "save_recipe", "network")


def parse(argv: list[str], locate: Callable[[str], Path] = Path) -> Namespace:
    """Without a command, the arguments are the dashboard's. `locate` makes a path of each file."""
    command, *rest = argv if argv and argv[0] in COMMANDS else ["dashboard", *argv]
    parser = _dashboard_parser() if command == "dashboard" else _command_parser(command)
    parser.register("type", Path, locate)
    parser.set_defaults(command=command)
    if kind := _ONLY_FOR.get(command):
        parser.set_defaults(kind=kind)
    arguments = parser.parse_intermixed_args(rest)
    if kind and arguments.kind != kind:
        parser.exit(2, f"logkin: {command} takes {kind}, not {arguments.kind}. Leave out --kind.\n")
    return arguments


def options(arguments: Namespace) -> dict[str, Any]:
    """The settings that were given, as keywords for the Python API."""
    names = {field.name for field in fields(Settings)} | {"preset", "recipe", "similar"}
    return {name: value for name, value in vars(arguments).items() if name in names}


def inputs(arguments: Namespace) -> list[Path]:
    """Every file or folder that is read."""
    return [*arguments.files, *filter(None, map(vars(arguments).get, SIDE_FILES))]


def flag(setting: str) -> str:
    others = {"k": "-k", "merged_labels": "--merge", "safe_columns": "--safe-column"}
    return others.get(setting) or "--" + setting.replace("_", "-")


def _dashboard_parser() -> ArgumentParser:
    commands = "\n".join(f"  logkin {name:<10} {about}" for name, about in COMMANDS.items())
    parser = ArgumentParser(
        "logkin",
        description="Find who works alike. Without a command, open the dashboard.\n\n"
        f"commands (each has its own --help):\n{commands}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a log to load")
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_reading(parser)
    add_analysis(parser)
    add_grouping(parser)
    return parser


def _command_parser(command: str) -> ArgumentParser:
    parser = ArgumentParser(f"logkin {command}", description=COMMANDS[command].capitalize() + ".")
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("--json", action="store_true", help="print one JSON object")
    add_reading(parser)
    add_analysis(parser)
    if any(question.command == command and question.answer for question in QUESTIONS):
        add_grouping(parser)
        add("--quick", action="store_true", help="skip the resampling behind the verdict")
        add("--out", type=Path, metavar="GROUPS.csv", help="write each member's group")
        add("--distances", type=Path, metavar="PAIRS.csv", help="write a,b,distance for each pair")
        add("--report", type=Path, metavar="R.html", help="write a report that works offline")
        add("--save-recipe", type=Path, metavar="R.toml", help="write the settings, to repeat this")
    if command == "work":
        about = "see what would have nobody if they were away; repeatable"
        add("--without", metavar="PERSON", action="append", default=SUPPRESS, help=about)
        add("--folder", metavar="PATH", default=SUPPRESS, help="open this area, down to its files")
        add("--network", type=Path, metavar="FILE", help="write the hand-overs as .csv or .graphml")
    if command == "changes":
        add(
            "--at", metavar="YYYY-MM-DD", default=SUPPRESS, help="compare before and after this day"
        )
    if command == "compare":
        add_comparing(parser)
    if command == "identify":
        add("--unknown", type=Path, metavar="FILE", help="sessions with no owner")
        add("--out", type=Path, metavar="CANDIDATES.csv", help="write the candidates for those")
        add("--report", type=Path, metavar="R.html", help="write a report that works offline")
        for name, what in (("session-events", "events per session"), ("sessions", "sessions each")):
            add(f"--min-{name}", type=int, default=SUPPRESS, metavar="N", help=f"the fewest {what}")
    if command == "models":
        add("--out", type=Path, metavar="DIR", help="write a model file per person")
        add("--format", choices=["ptml", "pnml"], help="of those files; default: ptml")
    return parser
