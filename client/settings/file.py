"""The settings file, which a player may edit and several running games may share."""

from pathlib import Path

from msgspec import structs

from client.input.controls import Controls
from client.online.destination import Destination
from client.settings.options import DEFAULTS, Option, Values, flattened, with_values
from client.settings.reading import Reading
from client.settings.values import SavedLobby
from shared_engine.errors import OjamaError, printable
from shared_engine.system import files


class SettingsFile:
    """Each change starts from what the file holds at that moment.

    What is wrong in the file never stops the game and is never overwritten: `fault` names it, and
    a change that would replace it holds for this run only.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault = ""
        self._stored = Reading("")
        self._unsaved: dict[Option, object] = {}
        self.now = self._stored.settings
        self.change()

    def change(self, **fields: object) -> None:
        # Of a table, only what the caller altered: another game may have changed the rest.
        before = flattened(self.now)
        for option, value in flattened(structs.replace(self.now, **fields)).items():
            if value != before[option] or (len(option) == 1 and option[0] in fields):
                self._unsaved[option] = value
        try:
            self._save()
        except OjamaError as error:
            self.fault = f"{error}; settings will not be kept until that is mended"
        else:
            fault = self._stored.first_fault
            self.fault = fault and f"{self.path}: {fault}"
        self.now = with_values(self._stored.settings, self._unsaved)

    def change_controls(self, controls: Controls) -> None:
        self.change(controls=structs.replace(self.now.controls, **{controls.game: controls}))

    def remember_lobby(self, lobby: Destination) -> None:
        self.change()
        saved = SavedLobby(lobby.url, lobby.fingerprint, lobby.password)
        self.change(lobbies=(saved, *self.now.lobbies_without(lobby.url)))

    def forget_lobby(self, url: str) -> None:
        self.change()
        self.change(lobbies=self.now.lobbies_without(url))

    def _save(self) -> None:
        data = files.read_bytes(self.path) if files.exists(self.path) else b""
        text = files.decode_text(data, str(self.path))
        try:
            self._stored = Reading(text)
        except (ValueError, RecursionError) as error:
            raise OjamaError(f"cannot use {self.path}: {printable(str(error))}") from None
        if changes := self._changes():
            self._write(text, changes, line_end="\r\n" if b"\r" in data else "\n")
        self._unsaved = {
            option: value
            for option, value in self._unsaved.items()
            if self._stored.is_at_fault(option)
        }

    def _changes(self) -> Values:
        stored = self._stored
        wanted = with_values(stored.settings, self._unsaved)
        if wanted == stored.settings:
            return {}
        typed = {**DEFAULTS, **stored.values}
        return {
            option: value
            for option, value in flattened(wanted).items()
            if value != typed[option] and not stored.is_at_fault(option)
        }

    def _write(self, text: str, changes: Values, line_end: str) -> None:
        from client.settings.writing import rewritten  # noqa: PLC0415 (tomlkit is slow to import)

        try:
            text = rewritten(text, changes)
            data = text.replace("\n", line_end).encode()
        except (ValueError, RecursionError):
            raise OjamaError(f"cannot change {self.path} as it is laid out") from None
        files.write(self.path, data, replace=True)
        self._stored = Reading(text)
