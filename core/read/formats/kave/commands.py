"""Sorts command ids into the study's 42 groups. It publishes no patterns, so these are ours."""

import re

# The first row to match wins, so extensions and particular tasks come before whole menus.
# Patterns ignore case, and see `Edit.Copy` for both `VsAction:1:Edit.Copy` and `{…}:15:Edit.Copy`.
GROUPS = {
    "bulb action": r"^BulbAction|^AltEnter$|^QuickActions",
    "kave": r"KaVE|^Event Manager$",
    "visual svn": r"VisualSVN",
    "viemu": r"ViEmu",
    "code maid": r"CodeMaid",
    "ncrunch": r"NCrunch",
    "mercurial": r"Mercurial|VisualHg|HgScc|^Hg[. ]",
    "super charger": r"Supercharger",
    "obs": r"^OBS\b",
    "nuget": r"NuGet|Package ?Manager",
    "sql": r"SQL",
    "architecture designer": r"^ArchitectureDesigner",
    "architecture context menues": r"^Architecture(ContextMenus|\.)",
    "tree model browser": r"^TreeModelBrowser",
    "type hierarchy": r"Type ?Hierarchy",
    "choose language": r"Choose ?Language",
    "continuous testing": r"Continuous ?Testing",
    "unit test session": r"^Unit ?Test ?Session",
    "unit test": r"Unit ?Test|^Test\.|^(Run )?All Tests$",
    "test explorer": r"^Test ?Explorer",
    "text control": r"^TextControl\.",
    "bookmarks": r"Bookmark",
    "find usages": r"Find ?Usages|Find ?All ?References",
    "completion": r"^Completion|Complete(Code|Word|Statement)|^PostfixTemplates|ListMembers",
    "generate": r"^Generate",
    "refactorings": r"^Refactor|^Rename$|^(Extract|Inline)|^Intro(duce)?(Variable|Field|Param)",
    "team": (
        r"^Team|\.Tfs|Source ?Control|\bGit\b|Pending Changes|Latest Version"
        r"|^(Check In|Commit.*|Sync|Push|Pull|Fetch|Changes|View History|Manage Connections)$"
    ),
    "save": r"^(File\.)?Save",
    "close": r"^((File|Window)\.)?(Close|Exit$)",
    "solution explorer": r"^Solution ?Explorer|^(Collapse All|Show All Files)$",
    "build": r"^Build\b|^SolutionBuilder|(^|\.)(Build|Rebuild|Clean)( Solution)?$",
    "debug": (
        r"\bDebug|^Step (Over|Into|Out)$|^(Start|Restart|Continue|Break All|Attach to Process)$"
    ),
    "project": r"^Project|^(Add Reference|New Item|Existing Item|Set as StartUp Project)$",
    "other context menues": r"ContextMenus\.",
    "resources": r"^Resources\.",
    "help": r"^Help\b|^About\b",
    "window": r"^Window\.",
    "tools": r"^Tools\.|^(Options|Extensions and Updates)$",
    "file": r"^File\.|^(New|Open) (Project|File)$",
    "view": r"^View\b|^Navigate (Back|For)ward$",
    "edit": (
        r"^Edit\.|^(Copy|Cut|Paste|Undo|Redo|Delete|Go To Definition|(Un)?comment Selection)$"
    ),
    "jet brains": r"JetBrains|ReSharper|^Goto[a-z]|CleanupCode|^(ReformatCode|LiveTemplates)",
}
_PATTERNS = {group: re.compile(pattern, re.IGNORECASE) for group, pattern in GROUPS.items()}
# Besides the prefix, a menu's caption has a mark for its shortcut letter and may end in dots.
_DECORATION = re.compile(r"^(VsAction|\{[^}]*\}):\d+:|_|\.\.\.$")


def command_group(command_id: str) -> str:
    name = _DECORATION.sub("", command_id)
    return next((group for group, rule in _PATTERNS.items() if rule.search(name)), "unknown")
