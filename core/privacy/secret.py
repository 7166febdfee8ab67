"""The secret behind pseudonyms. It stays on this computer, and is in no file that logkin writes
for the user."""

import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from ..base.errors import InputError

_BYTES = 32
_PART = 12
"""The characters in each part of a salt."""


def keyed(text: str) -> bytes:
    """A digest that nobody can work out without the secret."""
    return hmac.digest(_secret(), text.encode(errors="backslashreplace"), "sha256")


def new_salt(visitor: str, data: object) -> str:
    """The same for one visitor and one log, so that pseudonyms repeat, and no further."""
    return _sealed(visitor + keyed(f"log {visitor} {data!r}").hex()[:_PART])


def may_use(salt: str, visitor: str) -> bool:
    """Whether it was made with this secret, and by this visitor.

    A recipe shows its salt. Another visitor could otherwise upload a staff list with it, and read
    off everyone's pseudonym. The command line has no visitor: whoever runs it owns the secret.
    """
    return salt.startswith(visitor) and salt == _sealed(salt[:-_PART])


def _sealed(start: str) -> str:
    return start + keyed(f"seal {start}").hex()[:_PART]


def secret_path() -> Path:
    return Path(os.environ.get("LOGKIN_SECRET_FILE") or user_data_path("logkin") / "secret")


def _secret() -> bytes:
    path = secret_path()
    try:
        if not path.exists():
            _create(path)
        secret = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"Pseudonyms need a secret, and it cannot be kept in {path}: {error.strerror}. "
            "Name another file in the environment variable LOGKIN_SECRET_FILE."
        ) from error
    if len(secret) < _BYTES:
        raise InputError(f"The secret in {path} is too short. Delete it, and logkin makes one.")
    return secret


def _create(path: Path) -> None:
    """Whole or not at all, even if two runs start at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}")
    try:
        draft.touch(0o600)
        draft.write_bytes(secrets.token_bytes(_BYTES))
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        draft.unlink(missing_ok=True)
