"""What the game remembers between runs, in a TOML file that a player may edit."""

import tomllib
import unicodedata
from pathlib import Path
from typing import Annotated, Any, Final, Literal

import msgspec
import tomli_w
from msgspec import Meta, Struct

from client.online.destination import Destination
from shared_engine.controller import AutoRepeat
from shared_engine.errors import OjamaError
from shared_engine.match import Player
from shared_engine.net.invite import Invite
from shared_engine.registry import DEFAULT_PRESET
from shared_engine.system import files


class SavedLobby(Struct, frozen=True):
    url: str
    fingerprint: str = ""
    password: str = ""


Percent = Annotated[int, Meta(ge=0, le=100)]
Language = Literal["auto", "en", "ja"]
Palette = Literal["classic", "red_green", "blue_yellow", "contrast"]


class Display(Struct, frozen=True):
    fullscreen: bool = False
    vsync: bool = False
    palette: Palette = "classic"
    reduced_motion: bool = False
    network: bool = True
    """Whether an online match shows its ping and slack."""


class Volumes(Struct, frozen=True):
    music: Percent = 50
    effects: Percent = 80
    opponent: Percent = 70
    """The effects of a board that somebody else plays."""


class PadOptions(Struct, frozen=True):
    dead_zone: Annotated[int, Meta(ge=5, le=90)] = 50
    """How far the stick leans before it counts, in percent."""
    diagonals: bool = True
    without_focus: bool = False


class Settings(Struct, frozen=True):
    name: str = ""
    preset: str = DEFAULT_PRESET
    muted: tuple[str, ...] = ()
    """Fingerprints of the players whose chat is hidden."""
    lobbies: tuple[SavedLobby, ...] = ()
    """The latest first."""
    introduced: bool = False
    """Whether the first launch's welcome has been seen."""
    language: Language = "auto"
    display: Display = Display()
    volume: Volumes = Volumes()
    pad: PadOptions = PadOptions()
    auto_repeat: AutoRepeat = AutoRepeat()

    def __post_init__(self) -> None:
        Player(self.name)
        typed = unicodedata.normalize("NFKC", self.preset)
        msgspec.structs.force_setattr(self, "preset", typed.strip().lower())

    def lobby_at(self, url: str) -> Destination:
        """With the key and password that it was saved with, if it was."""
        saved = next((one for one in self.lobbies if one.url == url), SavedLobby(url))
        return Destination(url, saved.fingerprint, password=saved.password)

    def lobby_of(self, invite: Invite) -> Destination:
        """An invite names its lobby's key itself, and a saved password goes only to that key."""
        saved = self.lobby_at(invite.lobby)
        password = saved.password if saved.fingerprint == invite.fingerprint else ""
        return Destination(invite.lobby, invite.fingerprint, password=password)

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

    def remember_lobby(self, lobby: Destination) -> None:
        self.change()
        saved = SavedLobby(lobby.url, lobby.fingerprint, lobby.password)
        self.change(lobbies=(saved, *self.now.lobbies_without(lobby.url)))

    def forget_lobby(self, url: str) -> None:
        self.change()
        self.change(lobbies=self.now.lobbies_without(url))

    def _read(self) -> dict[str, Any]:
        return tomllib.loads(files.read_text(self._path)) if files.exists(self._path) else {}
