"""Subversion: Apache access logs, action logs and `svn log --xml`."""

from .access import is_access_log, read_access_logs
from .actions import is_action_log, read_action_logs
from .commits import is_svn_xml, read_svn_xml

__all__ = [
    "is_access_log",
    "is_action_log",
    "is_svn_xml",
    "read_access_logs",
    "read_action_logs",
    "read_svn_xml",
]
