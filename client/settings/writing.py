"""Changes to a file's text, which leave the rest of it as its owner typed it."""

from collections.abc import MutableMapping, Sequence
from typing import Any, Final

import tomlkit
from msgspec import structs
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable

from client.settings.loose_toml import StrictText
from client.settings.options import DEFAULTS, KINDS, LOBBIES, ROLE_BUTTONS, Option, Values
from client.settings.reading import Reading
from client.settings.values import SavedLobby
from shared_engine.system.option_table import described, folded

_Table = MutableMapping[str, Any]

_HEADING: Final = "# Ojama's settings. The game keeps your comments and spelling when it saves.\n"
_REMARKS: Final = {
    ("auto_repeat",): "In frames, of which there are 60 a second.",
    ("controls", "puyo", "solo"): "Up to three each. Keys are named for a US keyboard's places.",
    ("controls", "puyo", "first"): "The first and second of two people at one keyboard.",
}


def rewritten(text: str, changes: Values) -> str:
    """Raises ValueError rather than make nonsense of tables that are oddly arranged."""
    strict = StrictText(text if text.strip() else _first_text())
    try:
        document = tomlkit.parse(strict.text)
        for option, value in changes.items():
            if option == LOBBIES:
                _set_lobbies(document, value)
            else:
                _set(_table_for(document, option), option[-1], _written(option, value))
    except TOMLKitError as error:
        raise ValueError(error) from error
    edited = strict.loosened(document.as_string())
    if {**DEFAULTS, **Reading(edited).values} != {**DEFAULTS, **Reading(text).values, **changes}:
        raise ValueError("it does not read back as it was meant")
    return edited


def _first_text() -> str:
    """Every option at its default, so that a player sees what there is to change."""
    tables: dict[Option, list[str]] = {}
    for option, value in DEFAULTS.items():
        if option != LOBBIES:
            line = f"{option[-1]} = {tomlkit.item(_written(option, value)).as_string()}"
            if option in KINDS and KINDS[option] not in (bool, str, tuple[str, ...]):
                line += f"  # {described(KINDS[option])}"
            tables.setdefault(option[:-1], []).append(line)
    text = _HEADING
    for place, lines in tables.items():
        remark = [f"# {_REMARKS[place]}"] if place in _REMARKS else []
        header = [f"[{'.'.join(place)}]"] if place else []
        text += "\n".join(["", *remark, *header, *lines, ""])
    return text


def _written(option: Option, value: object) -> object:
    if not isinstance(value, tuple):
        return value
    if target := ROLE_BUTTONS.get(option):
        return [target.role.control_names[control] for control in value]
    return list(value)


def _spellings(table: _Table, key: str) -> list[str]:
    return [typed for typed in table if folded(typed) == folded(key)]


def _table_for(document: tomlkit.TOMLDocument, option: Option) -> _Table:
    """A table may be there in several spellings; the one that has the key is the one to change."""
    dotted = {folded(key.key) for key, _ in document.body if key and key.is_dotted()}
    tables: list[_Table] = [document]
    for depth, key in enumerate(option[:-1], start=2):
        if not any(_spellings(table, key) for table in tables):
            if isinstance(tables[0], InlineTable) or folded(option[0]) in dotted:
                tables[0][key] = tomlkit.inline_table()  # neither has room for a header
            else:
                tables[0][key] = tomlkit.table(is_super_table=depth < len(option))
        tables = [table[typed] for table in tables for typed in _spellings(table, key)]
    return next((table for table in tables if _spellings(table, option[-1])), tables[0])


def _set(table: _Table, key: str, value: object) -> None:
    key = next(iter(_spellings(table, key)), key)
    typed = table.get(key)
    if isinstance(typed, Array) and isinstance(value, list):
        _set_items(typed, value)
    elif typed != value:
        table[key] = value


def _set_items(array: Array, wanted: Sequence[object]) -> None:
    """Item by item, because those that stay may have comments."""
    for index in reversed(range(len(array))):
        if array[index] not in wanted:
            del array[index]
    for index, item in enumerate(wanted):
        if index == len(array) or array[index] != item:
            array.insert(index, item)
    while len(array) > len(wanted):
        del array[len(array) - 1]


def _set_lobbies(document: _Table, lobbies: Sequence[SavedLobby]) -> None:
    (key,) = _spellings(document, "lobbies") or LOBBIES
    typed = document.get(key, [])
    inline = isinstance(typed, Array)
    known = {table[url]: table for table in typed for url in _spellings(table, "url")}
    tables = []
    for lobby in lobbies:
        table = known.pop(lobby.url, tomlkit.inline_table() if inline else tomlkit.table())
        for name, value in structs.asdict(lobby).items():
            if value or _spellings(table, name):
                _set(table, name, value)
        tables.append(table)
    if inline:
        _set_items(typed.multiline(multiline=True), tables)
        return
    for table in tables:
        table.trivia.indent = ""
        if not table.as_string().endswith("\n\n"):
            table.add(tomlkit.nl())
    if tables:
        document[key] = AoT(tables, parsed=True)
    else:
        del document[key]
