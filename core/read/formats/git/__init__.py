"""Git histories, from a repository or from the saved output of `git log`."""

from .command import GIT_LOG_COMMAND
from .history import is_git_log, read_git_log
from .repository import repository_root, repository_source
from .shared import drop_shared_commits

__all__ = [
    "GIT_LOG_COMMAND",
    "drop_shared_commits",
    "is_git_log",
    "read_git_log",
    "repository_root",
    "repository_source",
]
