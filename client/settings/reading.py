"""The options in a file's text. One that is wrong costs only itself."""

import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain
from typing import Any, Final

from client.input.controls import SLOTS, Role
from client.settings.loose_toml import is_unreadable, read_table
from client.settings.options import (
    DEFAULTS,
    KINDS,
    LOBBIES,
    MUTED,
    NAME,
    ROLE_BUTTONS,
    Option,
    with_values,
)
from client.settings.values import SavedLobby, Settings
from shared_engine.errors import quoted
from shared_engine.match import MAX_NAME_LENGTH, Player
from shared_engine.system.option_table import OptionError, about_unknown, converted, folded

_PLACES: Final = {
    (*option[:depth], folded(key)): option[: depth + 1]
    for option in DEFAULTS
    for depth, key in enumerate(option)
}
"""Every option and table, by the table that it is in and its key in any spelling."""
_LOBBY_KEYS: Final = SavedLobby.__struct_fields__
_IN_PERCENT: Final = ("volume", "pad")
_KEY_MARKS: Final = {
    "-": "Minus",
    "=": "Equals",
    "[": "Left Bracket",
    "]": "Right Bracket",
    "\\": "Backslash",
    ";": "Semicolon",
    "'": "Apostrophe",
    "`": "Grave",
    ",": "Comma",
    ".": "Period",
    "/": "Slash",
    "return": "Enter",
}


class Reading:
    """A key that it does not know is named last, since a later version may have written it."""

    def __init__(self, text: str) -> None:
        self.values: dict[Option, Any] = {}
        self._faults: dict[Option, str] = {}
        self._strays: list[Option] = []
        for place, typed in self._entries(read_table(text), ()):
            try:
                self._read(place, typed)
            except OptionError as error:
                self._faults.setdefault(place, str(error))
        self.settings = with_values(Settings(), self.values)

    @property
    def first_fault(self) -> str:
        return next(chain(self._faults.values(), map(_about_stray, self._strays)), "")

    def is_at_fault(self, option: Option) -> bool:
        return any(option[: len(place)] == place for place in self._faults)

    def _entries(
        self, table: Mapping[str, object], inside: Option
    ) -> Iterator[tuple[Option, object]]:
        for key, typed in table.items():
            place = _PLACES.get((*inside, folded(key)))
            if not place:
                self._strays.append((*inside, key.strip()))
            elif isinstance(typed, dict) and place not in DEFAULTS:
                yield from self._entries(typed, place)
            else:
                yield place, typed

    def _read(self, place: Option, typed: object) -> None:
        name = ".".join(place)
        if place not in DEFAULTS:
            raise OptionError(f"{name} must be a table, headed [{name}]")
        if is_unreadable(typed):
            raise OptionError(f"{name} has no value, or a quote or bracket that is not closed")
        if place in self.values:
            self._faults.setdefault(place, f"{name} is set twice")
        if place == LOBBIES:
            self._read_lobbies(typed)
        elif place in ROLE_BUTTONS:
            self.values[place] = self._unclaimed(place, _controls(place, typed))
        else:
            self.values[place] = _plain(place, typed)

    def _read_lobbies(self, typed: object) -> None:
        if not isinstance(typed, list) or not all(isinstance(one, dict) for one in typed):
            raise OptionError("lobbies must be tables, each headed [[lobbies]]")
        lobbies = []
        for number, table in enumerate(typed, start=1):
            self._strays += [(*LOBBIES, key) for key in table if folded(key) not in _LOBBY_KEYS]
            try:
                lobbies.append(_lobby(number, table))
            except OptionError as error:
                self._faults.setdefault(LOBBIES, str(error))
        self.values[LOBBIES] = tuple(lobbies)

    def _unclaimed(self, place: Option, controls: tuple[int, ...]) -> tuple[int, ...]:
        role = ROLE_BUTTONS[place].role
        for other, held in self.values.items():
            same_game = other != place and other[:2] == place[:2]
            if same_game and role.shares_controls_with(ROLE_BUTTONS[other].role):
                for control in set(controls).intersection(held):
                    label = role.control_names[control]
                    raise OptionError(f"{'.'.join(place)} and {'.'.join(other)} both have {label}")
        return controls


def _about_stray(stray: Option) -> str:
    """A line that is added at the end of the file falls in whichever table is last."""
    inside, key = stray[:-1], stray[-1]
    match [option for option in DEFAULTS if folded(option[-1]) == folded(key)]:
        case [(name,)]:
            return f"{name} belongs at the top of the file, above every table"
        case [(*tables, name)]:
            return f"{name} belongs under [{'.'.join(tables)}]"
    known = [place[-1] for place in _PLACES.values() if place[:-1] == inside]
    return about_unknown(key, _LOBBY_KEYS if inside == LOBBIES else known)


def _plain(place: Option, typed: object) -> object:
    name = ".".join(place)
    if place == MUTED:
        return tuple(_text(name, one) for one in _listed(typed))
    if place == NAME:
        try:
            return Player(_text(name, typed)).name
        except ValueError:
            limit = MAX_NAME_LENGTH
            raise OptionError(f"name must be at most {limit} characters on one line") from None
    if KINDS[place] is str:
        return _text(name, typed)
    if isinstance(typed, str):
        typed = unicodedata.normalize("NFKC", typed).strip()
        typed = typed.removesuffix("%").rstrip() if place[0] in _IN_PERCENT else typed
    return converted(name, typed, KINDS[place])


def _text(name: str, typed: object) -> str:
    if not isinstance(typed, str):
        raise OptionError(f"{name} must be text in quotes")  # not shown, as it may be a password
    return typed


def _listed(typed: object) -> list[object]:
    """The brackets may be left off."""
    if isinstance(typed, str) and typed != ",":
        return [item.strip() for item in typed.split(",") if item.strip()]
    return typed if isinstance(typed, list) else [typed]


def _lobby(number: int, table: Mapping[str, object]) -> SavedLobby:
    """It is whole or left out: without its fingerprint, its password could go to an impostor."""
    typed = {"url": None} | {folded(key): value for key, value in table.items()}
    keys = [key for key in _LOBBY_KEYS if key in typed]
    if sum(folded(key) in keys for key in table) > len(keys):
        raise OptionError(f"lobby {number} has a key that is set twice")
    return SavedLobby(**{key: _text(f"the {key} of lobby {number}", typed[key]) for key in keys})


def _controls(place: Option, typed: object) -> tuple[int, ...]:
    role, names = ROLE_BUTTONS[place].role, _listed(typed)
    controls = [_control_named(role, one) for one in names]
    if None in controls or not 1 <= len(set(controls)) <= SLOTS:
        name, wrong = ".".join(place), names[controls.index(None)] if None in controls else typed
        if role.on_pad:
            raise OptionError(
                f"{name} must be 1 to {SLOTS} pad buttons such as A, LB or Left, "
                f"not {quoted(wrong)}"
            )
        raise OptionError(
            f"{name} must be 1 to {SLOTS} keys such as A, Space or Left, not {quoted(wrong)}"
        )
    return tuple(control for control in dict.fromkeys(controls) if control is not None)


def _control_named(role: Role, typed: object) -> int | None:
    name = str(typed).strip().lower()
    return _controls_by_name(role).get(folded(_KEY_MARKS.get(name, name)))


@cache
def _controls_by_name(role: Role) -> Mapping[str, int]:
    return {folded(name): control for control, name in role.control_names.items()}
