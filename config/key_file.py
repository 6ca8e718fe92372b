"""The file in the data folder that holds the secret key, unless SECRET_KEY is set."""

import os
import secrets
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from config import environment
from config.environment import SetupError

NAME = "secret-key"

_generated: set[Path] = set()
"""The key files that this process has made. Nothing has been signed with them yet."""


def secret_key(folder: Path) -> str:
    """SECRET_KEY, or else the key in the file, which is generated on first use."""
    if key := environment.secret_key():
        return key
    path = folder / NAME
    try:
        # Servers that start together must agree on one key.
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                _write(path, secrets.token_urlsafe(48))
                _generated.add(path)
            key = path.read_text(encoding="ascii", errors="ignore").strip()
    except OSError as error:
        raise SetupError(
            f"SECRET_KEY is unset, and {path} can't be used: {error.strerror}."
        ) from None
    if not key:
        raise SetupError(f"SECRET_KEY is unset, and {path} is empty. Restore it or delete it.")
    return key


def discard_if_new(folder: Path) -> bool:
    """Deletes the file if this process made it, and returns whether it did."""
    if (path := folder / NAME) not in _generated:
        return False
    _generated.remove(path)
    path.unlink(missing_ok=True)
    return True


def install(folder: Path, key: str) -> None:
    """Writes the key file. An earlier one is renamed, since another database may need it."""
    path = folder / NAME
    if not discard_if_new(folder):
        path.rename(path.with_name(f"{NAME}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"))
    _write(path, key)


def _write(path: Path, key: str) -> None:
    """Writes the file atomically, with mode 600."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "w", encoding="ascii") as file:
        file.write(key + "\n")
        file.flush()
        os.fsync(descriptor)
    Path(draft).replace(path)
