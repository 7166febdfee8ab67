"""The study's table: from a KaVE event's type and detail to its three names."""

from dataclasses import dataclass, field

from .commands import command_group

Names = tuple[str, str, str]
"""Coarse, medium and fine."""

VERSION_CONTROL = "version control"
UNKNOWN_SIZE = "(edit) unknown size"


@dataclass(frozen=True)
class EventType:
    coarse: str
    key: str = ""
    """The field of the event that holds its detail."""
    kinds: dict[str, str | None] = field(default_factory=dict)
    """KaVE's names for the detail, in the order of their numbers, and the study's if it has one."""


def _kinds(text: str) -> dict[str, str | None]:
    pairs = (pair.strip().partition(": ") for pair in text.split(","))
    return {name.lower(): kind or None for name, _, kind in pairs}


EVENT_TYPES = {
    "ActivityEvent": EventType("activity"),
    "CompletionEvent": EventType("completion"),
    "VersionControlEvent": EventType(VERSION_CONTROL),
    "TestRunEvent": EventType("test run"),
    "CommandEvent": EventType("command", "CommandId"),
    "EditEvent": EventType("edit", "NumberOfChanges"),
    "BuildEvent": EventType(
        "build",
        "Action",
        _kinds(
            "vsBuildActionBuild: build, vsBuildActionRebuildAll: rebuild all,"
            "vsBuildActionClean: clean"
        ),
    ),
    "DebuggerEvent": EventType(
        "debugger",
        "Mode",
        _kinds(
            "Design: design, Run: run, Break: break, ExceptionThrown: exception thrown,"
            "ExceptionNotHandled: exception not handled"
        ),
    ),
    "DocumentEvent": EventType(
        "document", "Action", _kinds("Opened: opened, Saved: saved, Closing: close")
    ),
    "FindEvent": EventType("find", "Cancelled", _kinds("false: complete, true: canceled")),
    "IDEStateEvent": EventType(
        "IDE state", "IDELifecyclePhase", _kinds("Startup: start up, Shutdown: shut down, Runtime")
    ),
    "SolutionEvent": EventType(
        "solution",
        "Action",
        _kinds(
            "OpenSolution: open solution, RenameSolution: rename solution,"
            "CloseSolution: close solution, AddSolutionItem: add solution item,"
            "RenameSolutionItem, RemoveSolutionItem: remove solution item,"
            "AddProject: add project, RenameProject: rename project, RemoveProject: remove project,"
            "AddProjectItem: add project item, RenameProjectItem: rename project item,"
            "RemoveProjectItem"
        ),
    ),
    "WindowEvent": EventType(
        "window",
        "Action",
        _kinds(
            "Create: create, Activate: activate, Move: move, Close: close, Deactivate: deactivate"
        ),
    ),
    "NavigationEvent": EventType(
        "navigation",
        "TypeOfNavigation",
        _kinds("Unknown, CtrlClick: ctrl click, Click: click, Keyboard: keyboard"),
    ),
    "SystemEvent": EventType(
        "system",
        "Type",
        _kinds(
            "Unknown, Suspend: suspend, Resume: resume, Lock: lock, Unlock: unlock,"
            "RemoteConnect: remote connect, RemoteDisconnect: remote disconnect"
        ),
    ),
}


def names_of(type_name: str, detail: str) -> Names | None:
    """`None` for an event outside the study's table. An enum is given by name or by number.

    >>> names_of("WindowEvent", "2")
    ('window', '(window) move', '(window) move')
    """
    event_type = EVENT_TYPES.get(type_name)
    if event_type is None:
        return None
    coarse = event_type.coarse
    if not event_type.key:
        return coarse, coarse, coarse
    if coarse == "command":
        return coarse, coarse, f"(command) {command_group(detail)}"
    kind = _kind(event_type, detail)
    medium = f"({coarse.removeprefix('IDE ')}) {kind}"
    return (coarse, medium, medium) if kind else None


def _kind(event_type: EventType, detail: str) -> str | None:
    number = int(detail) if detail.isdecimal() and len(detail) < 12 else None
    if event_type.coarse == "edit":
        if number is None:
            return "unknown size"
        if number < 10:
            return "less than 5 changes" if number < 5 else "5 to 9 changes"
        return "10+ changes"
    if number is not None and event_type.coarse != "build":
        return dict(enumerate(event_type.kinds.values())).get(number)
    return event_type.kinds.get(detail.lower(), "unknown")
