"""A key that is made on first use and kept in a file."""

from pathlib import Path

from shared_engine.errors import DecodeError, OjamaError
from shared_engine.net.keys import Key
from shared_engine.system import files


def load_or_create(path: Path) -> Key:
    """Two processes that start together end up with the same key."""
    if not files.exists(path):
        files.write(path, Key().pem(), replace=False)
    try:
        return Key.from_pem(files.read_text(path).encode())
    except DecodeError as error:
        raise OjamaError(
            f"cannot use {path}: {error}; restore it, or move it away to get a new key"
        ) from None
