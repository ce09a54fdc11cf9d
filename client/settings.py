"""What the game remembers between runs, in a TOML file that a player may edit."""

import tomllib
import unicodedata
from pathlib import Path
from typing import Any, Final

import msgspec
import tomli_w
from msgspec import Struct

from shared_engine.errors import OjamaError
from shared_engine.match import Player
from shared_engine.registry import DEFAULT_PRESET
from shared_engine.system import files


class SavedLobby(Struct, frozen=True):
    url: str
    fingerprint: str = ""


class Settings(Struct, frozen=True):
    name: str = ""
    preset: str = DEFAULT_PRESET
    muted: tuple[str, ...] = ()
    """Fingerprints of the players whose chat is hidden."""
    lobbies: tuple[SavedLobby, ...] = ()
    """The latest first."""

    def __post_init__(self) -> None:
        Player(self.name)
        typed = unicodedata.normalize("NFKC", self.preset)
        msgspec.structs.force_setattr(self, "preset", typed.strip().lower())

    def pinned(self, url: str) -> str:
        return next((saved.fingerprint for saved in self.lobbies if saved.url == url), "")

    def lobbies_without(self, url: str) -> tuple[SavedLobby, ...]:
        return tuple(saved for saved in self.lobbies if saved.url != url)


_DEFAULTS: Final = Settings()


class SettingsFile:
    """A file that cannot be used never stops the game and is never overwritten; `fault` says why.

    Several games may share it, so each change starts from what it holds at that moment.
    """

    def __init__(self, path: Path) -> None:
        self.now = _DEFAULTS
        self.fault = ""
        self._path = path
        self.change()

    def change(self, **changes: object) -> None:
        try:
            table = self._read()
            stored = msgspec.convert(table, Settings, strict=False)
            self.now = msgspec.structs.replace(stored, **changes)
            if self.now != stored:
                text = tomli_w.dumps(table | msgspec.to_builtins(changes))
                files.write(self._path, text.encode(), replace=True)
        except (OjamaError, ValueError, RecursionError) as error:
            self.now = msgspec.structs.replace(self.now, **changes)
            cause = error if isinstance(error, OjamaError) else f"cannot use {self._path}: {error}"
            self.fault = f"{cause}; settings will not be kept until that is mended"

    def remember_lobby(self, url: str, fingerprint: str) -> None:
        self.change()
        self.change(lobbies=(SavedLobby(url, fingerprint), *self.now.lobbies_without(url)))

    def forget_lobby(self, url: str) -> None:
        self.change()
        self.change(lobbies=self.now.lobbies_without(url))

    def _read(self) -> dict[str, Any]:
        return tomllib.loads(files.read_text(self._path)) if files.exists(self._path) else {}
