"""The records of solo play, in a file that every later release must read.

    {"version": 1, "games": {"blast": {"score": 48200, "blast_offs": 3, "played": 12}}}

Names that this release does not know are kept, so new games and records need no new version.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Final

import msgspec

from client.shared_file import SharedFile, Versioned
from shared_engine.errors import OjamaError

PLAYED: Final = "played"
TOTALS: Final = (PLAYED, "blast_offs")
"""These add up over all games. Every other record is the best of any one."""

Figures = Mapping[str, int]

_VERSION: Final = 1
_Games = dict[str, dict[str, Annotated[int, msgspec.Meta(ge=0)]]]


class _Document(Versioned):
    games: _Games


class Records:
    """Each game is added to what the file holds at that moment, as other windows share it.

    A file that cannot be used is never written to: `fault` names it, and games wait in memory.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault = ""
        self._file = SharedFile(path, _Document(_VERSION, {}))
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
            document = self._file.change(self._with_unsaved) if self._unsaved else self._file.read()
        except OjamaError as error:
            self.fault = f"{error}; records will not be kept until that is mended"
        else:
            self.fault, self._stored, self._unsaved = "", document.games, []

    def _with_unsaved(self, document: _Document) -> dict[str, _Games]:
        self._stored = document.games
        return {"games": self._merged()}

    def _merged(self) -> _Games:
        games = {game: dict(records) for game, records in self._stored.items()}
        for game, figures in self._unsaved:
            records = games.setdefault(game, {})
            for name, figure in figures.items():
                before = records.get(name, 0)
                records[name] = before + figure if name in TOTALS else max(before, figure)
        return games
