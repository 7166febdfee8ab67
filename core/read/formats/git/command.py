"""The `git log` command whose output logkin reads."""

from ....base.errors import InputError

# A built-in format needs no quotes or percent signs, which each shell treats in its own way. It
# also indents messages, so they cannot pass for anything else.
LOG_OPTIONS = (
    "--pretty=medium",
    "--date=iso",
    "--parents",
    "--decorate=full",  # marks where a shallow clone ends
    "--raw",
    "--numstat",
    "-M",
    # The rest undo settings that people have in their git config.
    "--root",
    "--use-mailmap",
    "--no-show-signature",
    "--no-color",
)
GIT_OPTIONS = ("-c", "diff.relative=false")
"""Git before 2.27 has no --no-relative."""

GIT_LOG_COMMAND = f"git {' '.join(GIT_OPTIONS)} log {' '.join(LOG_OPTIONS)} > history.txt"


def save_again(problem: str) -> InputError:
    return InputError(
        f"{problem} Open the repository's folder, or save its history with: {GIT_LOG_COMMAND}"
    )
