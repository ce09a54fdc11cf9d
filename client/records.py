"""The records of solo play, in a file that every later release must read.

    {"version": 1, "games": {"blast": {"score": 48200, "blast_offs": 3, "played": 12}}}

Names that this release does not know are kept, so new games and records need no new version.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Final

import filelock
import msgspec

from shared_engine.errors import OjamaError, printable
from shared_engine.system import files

PLAYED: Final = "played"
TOTALS: Final = (PLAYED, "blast_offs")
"""These add up over all games. Every other record is the best of any one."""

Figures = Mapping[str, int]

_VERSION: Final = 1
_NEW: Final = {"version": _VERSION, "games": {}}
_LOCK_SECONDS: Final = 1
_Games = dict[str, dict[str, Annotated[int, msgspec.Meta(ge=0)]]]


class _Versioned(msgspec.Struct):
    version: int


class _Document(_Versioned):
    games: _Games


class Records:
    """Each game is added to what the file holds at that moment, as other windows share it.

    A file that cannot be used is never written to: `fault` names it, and games wait in memory.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault = ""
        self._stored: _Games = {}
        self._unsaved: list[tuple[str, Figures]] = []

    def of(self, game: str) -> Figures:
        """As of the last `refresh` or `add`."""
        return self._merged().get(game, {})

    def add(self, game: str, figures: Figures) -> None:
        self._unsaved.append((game, {**figures, PLAYED: 1}))
        self.refresh()

    def refresh(self) -> None:
        try:
            if self._unsaved:
                self._save()
            else:
                self._read()
        except OjamaError as error:
            self.fault = f"{error}; records will not be kept until that is mended"
        else:
            self.fault = ""

    def _merged(self) -> _Games:
        games = {game: dict(records) for game, records in self._stored.items()}
        for game, figures in self._unsaved:
            records = games.setdefault(game, {})
            for name, figure in figures.items():
                before = records.get(name, 0)
                records[name] = before + figure if name in TOTALS else max(before, figure)
        return games

    def _save(self) -> None:
        try:
            with filelock.FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                document = self._read() | {"games": (games := self._merged())}
                files.write(self.path, f"{json.dumps(document, indent=2)}\n".encode(), replace=True)
                self._stored, self._unsaved = games, []
        except filelock.Timeout:
            raise OjamaError(f"cannot write {self.path}: another window is using it") from None
        except OSError as error:
            raise OjamaError(f"cannot write {self.path}: {files.reason(error)}") from None

    def _read(self) -> dict[str, Any]:
        text = files.read_text(self.path) if files.exists(self.path) else ""
        try:
            document: dict[str, Any] = json.loads(text.strip() or json.dumps(_NEW))
            if msgspec.convert(document, _Versioned).version > _VERSION:
                raise OjamaError(f"cannot use {self.path}: a newer Ojama wrote it")
            self._stored = msgspec.convert(document, _Document).games
        except (ValueError, RecursionError) as error:
            raise OjamaError(
                f"cannot use {self.path}: it is damaged ({printable(str(error))})"
            ) from None
        return document
