"""A JSON file with a version, which several windows may add to."""

import json
from collections.abc import Callable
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
    """Each change is made to what the file holds at that moment. Names unknown here stay.

    A file that is damaged, or is of a later version than `blank`, is never written to: `fault`
    names it, in the words of `complaint`, and changes wait in memory.
    """

    def __init__(self, path: Path, blank: _Document, complaint: str) -> None:
        self.path = path
        self.fault = ""
        self._blank = blank
        self._complaint = complaint
        self._now = blank
        """As of the last `refresh`, with the changes that wait."""
        self._unsaved: list[Callable[[_Document], _Document]] = []

    def refresh(self) -> None:
        try:
            if self._unsaved:
                self._save()
            else:
                _, self._now = self._read()
        except OjamaError as error:
            self.fault = self._complaint.format(error)
        else:
            self.fault, self._unsaved = "", []

    def _change(self, change: Callable[[_Document], _Document]) -> None:
        self._unsaved.append(change)
        self._now = change(self._now)
        self.refresh()

    def _save(self) -> None:
        try:
            with filelock.FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                whole, self._now = self._read()
                for change in self._unsaved:
                    self._now = change(self._now)
                whole |= msgspec.to_builtins(self._now)
                files.write(self.path, f"{json.dumps(whole, indent=2)}\n".encode(), replace=True)
        except filelock.Timeout:
            raise OjamaError(f"cannot write {self.path}: another window is using it") from None
        except OSError as error:
            raise OjamaError(f"cannot write {self.path}: {files.reason(error)}") from None

    def _read(self) -> tuple[dict[str, Any], _Document]:
        text = files.read_text(self.path).strip() if files.exists(self.path) else ""
        try:
            whole = json.loads(text) if text else msgspec.to_builtins(self._blank)
            if msgspec.convert(whole, Versioned).version > self._blank.version:
                raise OjamaError(f"cannot use {self.path}: a newer Ojama wrote it")
            return whole, msgspec.convert(whole, type(self._blank))
        except (ValueError, RecursionError) as error:
            raise OjamaError(
                f"cannot use {self.path}: it is damaged ({printable(str(error))})"
            ) from None
