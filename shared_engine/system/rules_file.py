"""Rules by name, or from a TOML file that changes fields of a preset."""

import difflib
import os
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Final

import msgspec
from msgspec import inspect

from shared_engine.board import Rules
from shared_engine.errors import OjamaError, RulesError, quoted
from shared_engine.registry import DEFAULT_PRESET, presets, rules_from_record
from shared_engine.system.files import exists, read_text

_PRESET_KEY: Final = "preset"
_SPELLINGS: Final = {"colors": "colours"}
_SWITCHES: Final = {"on": True, "yes": True, "off": False, "no": False}
_PLAIN_QUOTES: Final = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_BARE_WORD: Final = re.compile(r"^([^#=\n]*=[ \t]*)([A-Za-z]+)(?=[ \t]*(#|$))", re.MULTILINE)


def load_rules(source: str | os.PathLike[str] = DEFAULT_PRESET) -> Rules:
    """Load the preset of that name, or else the rules file at that path."""
    if isinstance(source, str) and (preset := presets().get(source.strip().lower())):
        return preset
    path = Path(source)
    if not path.suffix and not exists(path):
        raise RulesError(
            f"unknown rules {quoted(str(source))}; use {', '.join(presets())} or a .toml file"
        )
    try:
        text = read_text(path)
    except OjamaError as error:
        raise RulesError(str(error)) from None
    try:
        return _parse(text)
    except RulesError as error:
        raise RulesError(f"{path}: {error}") from None


def _parse(text: str) -> Rules:
    changes = _read_table(text)
    name = changes.pop(_PRESET_KEY, DEFAULT_PRESET)
    if not isinstance(name, str) or name not in presets():
        raise RulesError(f"preset must be {' or '.join(presets())}, not {quoted(name)}")
    preset = presets()[name]
    record = msgspec.to_builtins(preset)
    types = {field.name: field.type for field in msgspec.structs.fields(type(preset))}  # type: ignore[arg-type]
    for key, value in changes.items():
        if key not in types:
            raise RulesError(f"unknown option {quoted(key)}; {_hint(key, [_PRESET_KEY, *types])}")
        plain = _SWITCHES.get(value, value) if isinstance(value, str) else value
        try:
            record[key] = msgspec.convert(plain, types[key], strict=False)
        except msgspec.ValidationError:
            expected = _describe(inspect.type_info(types[key]))
            raise RulesError(f"{key} must be {expected}, not {quoted(value)}") from None
    try:
        return rules_from_record(record)
    except msgspec.ValidationError as error:
        raise RulesError(str(error)) from None


def _read_table(text: str) -> dict[str, object]:
    """Read TOML as people type it: in any letter case, and with or without quotes round a word."""
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN_QUOTES).lower()
    try:
        table = tomllib.loads(_BARE_WORD.sub(r'\1"\2"', text))
    except (ValueError, RecursionError) as error:
        raise RulesError(f"not valid TOML: {error}") from None
    changes: dict[str, object] = {}
    for typed_key, value in table.items():
        key = _SPELLINGS.get(typed_key, typed_key.replace("-", "_"))
        if key in changes:
            raise RulesError(f"{quoted(key)} is set twice")
        changes[key] = value.strip() if isinstance(value, str) else value
    return changes


def _hint(key: str, options: list[str]) -> str:
    close = difflib.get_close_matches(key, options, n=1)
    return f"did you mean {close[0]}?" if close else f"the options are {', '.join(options)}"


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType():
            return f"a whole number from {kind.ge} to {kind.le}"
        case inspect.LiteralType():
            return " or ".join(map(str, kind.values))
        case inspect.VarTupleType():
            return f"a list of up to {kind.max_length} items, each {_describe(kind.item_type)}"
        case _:
            return "true or false"
