"""Tables of options as people type them: read from TOML, and checked against a record's types."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any, Final

import msgspec
from msgspec import inspect

from shared_engine.errors import OjamaError, quoted

_SWITCHES: Final = {
    "true": True,
    "on": True,
    "yes": True,
    "false": False,
    "off": False,
    "no": False,
}
_PLAIN_MARKS: Final = str.maketrans("\u201c\u201d\u2018\u2019\u00a0\u3000", "\"\"''  ")
_BARE_WORD: Final = re.compile(r"^([^#=\n]*=[ \t]*)([A-Za-z]+)(?=[ \t]*(#|$))", re.MULTILINE)
_CONTROL_CODE: Final = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_WORD_BREAKS: Final = re.compile(r"[\s_\-\u2010-\u2015]")
_LONGEST_TEXT: Final = 20_000
_MOST_DOTS: Final = 250


class OptionError(OjamaError):
    """An option that does not exist, or a value that it cannot have."""


def check_size(text: str) -> None:
    """Reading a dotted key, or normalising accents, takes time by the square of their length."""
    if len(text) > _LONGEST_TEXT:
        raise OptionError(f"it is longer than {_LONGEST_TEXT} characters")
    for number, line in enumerate(text.split("\n"), start=1):
        if line.count(".") > _MOST_DOTS:
            raise OptionError(f"line {number} has more than {_MOST_DOTS} dots")


def read_table(text: str, spellings: Mapping[str, str]) -> dict[str, object]:
    """Keys may be in any case and have hyphens, and a word may have quotes round it or none."""
    check_size(text)
    try:
        table = tomllib.loads(_BARE_WORD.sub(r'\1"\2"', text.translate(_PLAIN_MARKS)))
    except (ValueError, RecursionError) as error:
        raise OptionError(f"not valid TOML: {error}") from None
    options: dict[str, object] = {}
    for typed_key, value in table.items():
        key = typed_key.lower().replace("-", "_")
        key = spellings.get(key, key)
        if key in options:
            raise OptionError(f"{quoted(key)} is set twice")
        options[key] = value.strip() if isinstance(value, str) else value
    return options


def check_known(key: str, known: Collection[str]) -> None:
    if key not in known:
        raise OptionError(about_unknown(key, known))


def about_unknown(key: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(key.lower(), known, n=1)
    hint = f"did you mean {close[0]}?" if close else f"the options are {', '.join(known)}"
    return f"unknown option {quoted(key)}; {hint}"


def folded(word: str) -> str:
    """The same for a word in any case or width, with spaces, hyphens, underscores or none."""
    return _WORD_BREAKS.sub("", unicodedata.normalize("NFKC", word).casefold())


def converted(name: str, value: object, kind: Any) -> Any:  # noqa: ANN401 (it is any field's type)
    if isinstance(value, str) and _CONTROL_CODE.search(value):
        # Not quoted, as it may be a password.
        raise OptionError(f"{name} has a control code in it; in a file, write \\ as \\\\")
    meant = _words_for(kind).get(folded(value), value) if isinstance(value, str) else value
    try:
        return msgspec.convert(meant, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError):
        raise OptionError(f"{name} must be {described(kind)}, not {quoted(value)}") from None


def described(kind: object) -> str:
    """What an option of this type may be."""
    return _describe(_inspected(kind))


def _inspected(kind: object) -> inspect.Type:
    info = inspect.type_info(kind)
    return info.type if isinstance(info, inspect.Metadata) else info


def _words_for(kind: object) -> Mapping[str, object]:
    match _inspected(kind):
        case inspect.BoolType():
            return _SWITCHES
        case inspect.LiteralType(values=values):
            return {folded(str(value)): value for value in values}
        case _:
            return {}


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType():
            return f"a whole number from {kind.ge} to {kind.le}"
        case inspect.FloatType():
            return f"a number from {kind.ge} to {kind.le}"
        case inspect.StrType():
            return "text in quotes"
        case inspect.LiteralType():
            return " or ".join(map(str, kind.values))
        case inspect.VarTupleType():
            return f"a list of up to {kind.max_length} items, each {_describe(kind.item_type)}"
        case _:
            return "true or false"
