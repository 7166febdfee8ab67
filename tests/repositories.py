"""Git repositories with a made-up history."""

import subprocess


def git(folder, *arguments, data=None):
    command = ["git", "-C", folder, *arguments]
    return subprocess.run(command, input=data, check=True, capture_output=True).stdout


def put(path, content):
    return f"M 100644 inline {path}\ndata {len(content.encode())}\n{content}\n"


def repository(folder, commits):
    """Each commit is who, when (seconds and zone), a message and changes. Marks count from 1."""
    folder.mkdir(exist_ok=True)
    git(folder, "init", "--initial-branch=main")
    stream = "".join(
        f"commit refs/heads/main\nmark :{mark}\ncommitter {who} {when}\n"
        f"data {len(message.encode())}\n{message}\n{changes}\n"
        for mark, (who, when, message, changes) in enumerate(commits, start=1)
    )
    data = stream.encode(errors="surrogateescape")
    git(folder, "fast-import", "--date-format=raw-permissive", data=data)
