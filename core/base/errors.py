"""The one error that users see."""


class InputError(ValueError):
    """A problem with the user's data or settings, in words that name the cause and the remedy.

    `setting` is the field of `Settings` that settles it, if one does. Each interface points to
    its own control for that field, so the message names no option or widget.
    """

    def __init__(self, message: str, *, setting: str | None = None) -> None:
        super().__init__(message)
        self.setting = setting
