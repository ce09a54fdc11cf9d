"""What a player has watched and solved, in a file that every later release must read.

    {"version": 1, "done": ["links_1", "vertical"]}

Ids that this release does not know are kept.
"""

from pathlib import Path
from typing import Final

from client.shared_file import SharedFile, Versioned
from shared_engine.errors import OjamaError

_VERSION: Final = 1


class _Document(Versioned):
    done: list[str]


class Progress:
    """While the file cannot be used, `fault` says why, and progress waits in memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault = ""
        self._file = SharedFile(path, _Document(_VERSION, []))
        self._stored: set[str] = set()
        self._unsaved: set[str] = set()

    def __contains__(self, step_id: str) -> bool:
        """As of the last `refresh` or `add`."""
        return step_id in self._stored or step_id in self._unsaved

    def add(self, step_id: str) -> None:
        if step_id not in self._stored:
            self._unsaved.add(step_id)
        self.refresh()

    def refresh(self) -> None:
        try:
            document = self._file.change(self._with_unsaved) if self._unsaved else self._file.read()
        except OjamaError as error:
            self.fault = f"{error}; progress will not be kept until that is mended"
        else:
            self.fault, self._stored, self._unsaved = "", set(document.done), set()

    def _with_unsaved(self, document: _Document) -> dict[str, list[str]]:
        return {"done": sorted({*document.done, *self._unsaved})}
