"""A JSON file with a version, which several windows may add to."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Final, Generic, TypeVar

import filelock
import msgspec

from shared_engine.errors import OjamaError, printable
from shared_engine.system import files

_LOCK_SECONDS: Final = 1


class Versioned(msgspec.Struct):
    version: int


_Document = TypeVar("_Document", bound=Versioned)


class SharedFile(Generic[_Document]):
    """One that is damaged, or is of a later version than `blank`, is never written to."""

    def __init__(self, path: Path, blank: _Document) -> None:
        self._path = path
        self._blank = blank

    def read(self) -> _Document:
        return self._read()[1]

    def change(self, changes: Callable[[_Document], Mapping[str, object]]) -> _Document:
        """Replace some of what the file holds at this moment. Names that are unknown here stay."""
        try:
            with filelock.FileLock(self._path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                whole, document = self._read()
                whole |= changes(document)
                files.write(self._path, f"{json.dumps(whole, indent=2)}\n".encode(), replace=True)
        except filelock.Timeout:
            raise OjamaError(f"cannot write {self._path}: another window is using it") from None
        except OSError as error:
            raise OjamaError(f"cannot write {self._path}: {files.reason(error)}") from None
        return msgspec.convert(whole, type(self._blank))

    def _read(self) -> tuple[dict[str, Any], _Document]:
        text = files.read_text(self._path).strip() if files.exists(self._path) else ""
        try:
            whole = json.loads(text) if text else msgspec.to_builtins(self._blank)
            if msgspec.convert(whole, Versioned).version > self._blank.version:
                raise OjamaError(f"cannot use {self._path}: a newer Ojama wrote it")
            return whole, msgspec.convert(whole, type(self._blank))
        except (ValueError, RecursionError) as error:
            raise OjamaError(
                f"cannot use {self._path}: it is damaged ({printable(str(error))})"
            ) from None
