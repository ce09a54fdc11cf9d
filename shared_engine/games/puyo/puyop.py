"""puyop.com URLs, read and written offline: a field, then moves, in base 64.

Players call them links, and so do the messages. In code a link is a step of a chain.
"""

import re
import string
from collections.abc import Iterable
from typing import Final, NamedTuple
from urllib.parse import unquote

from shared_engine.games.puyo.field import COLUMNS, ROWS, Cell, Field, Puyo
from shared_engine.games.puyo.notation import FieldError, parse_field
from shared_engine.games.puyo.pair import CHILD_OFFSETS
from shared_engine.games.puyo.sequence import Colours

_PREFIX: Final = "https://www.puyop.com/s/"
_ALPHABET: Final = string.digits + string.ascii_lowercase + string.ascii_uppercase + "[]"
_URL: Final = re.compile(r"puyop\.com/s/(?P<code>[!-~]*)", re.IGNORECASE | re.ASCII)
_AFTER_A_URL: Final = re.compile(r"""(?:[?#(){}<>"'`|]|\[/).*""")
_FROM_FULL_WIDTH: Final = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_COLOURS: Final = 5


class Move(NamedTuple):
    colours: Colours
    x: int
    rotation: int


def has_url(text: str) -> bool:
    return _find(text) is not None


def parse_position(text: str) -> tuple[Field, list[Move]]:
    """Read a URL if there is one, or else field text."""
    return parse_url(text) if has_url(text) else (parse_field(text), [])


def parse_url(text: str) -> tuple[Field, list[Move]]:
    """Read the first URL in `text`."""
    found = _find(text)
    if not found:
        raise FieldError(f"there is no link of the form {_PREFIX}...")
    code = _AFTER_A_URL.sub("", found["code"])
    before = found.string[: found.start()]
    if before.rfind("[") > before.rfind("]"):  # "]" is a digit too, unless it closes a bracket
        code = code.partition("]")[0]
    field, _, moves = code.rstrip("/.,;:!*_~").partition("_")
    if "=" in field:
        raise FieldError("links in puyop's long form, with '=', cannot be read")
    if strays := [mark for mark in field + moves if mark not in _ALPHABET]:
        raise FieldError(f"the link is damaged: it has {strays[0]!r} in it")
    if len(moves) % 2:
        raise FieldError("the link is cut off in the middle of a move")
    digits = [_ALPHABET.index(character) for character in moves]
    return _parse_field(field), [
        _parse_move(number, low | high << 6)
        for number, (low, high) in enumerate(zip(digits[::2], digits[1::2], strict=True), start=1)
    ]


def format_url(field: Field, moves: Iterable[Move] = ()) -> str:
    digits = [0] * (ROWS * COLUMNS // 2)
    for x, row, puyo in field.cells():
        digits[((ROWS - row) * COLUMNS + x) // 2] += (puyo + 1) * (1 if x % 2 else 8)
    url = _PREFIX + "".join(_ALPHABET[digit] for digit in digits).lstrip("0")
    codes = [
        axis * _COLOURS + child + (((x + 1) * 4 + rotation) << 7)
        for (axis, child), x, rotation in moves
    ]
    tail = "".join(_ALPHABET[code & 63] + _ALPHABET[code >> 6] for code in codes)
    return f"{url}_{tail}" if tail else url


def _find(text: str) -> re.Match[str] | None:
    """Full-width text ends a URL, unless the URL is itself written in it."""
    text = unquote(text)
    return _URL.search(text) or _URL.search(text.translate(_FROM_FULL_WIDTH))


def _parse_field(text: str) -> Field:
    codes = [code for digit in text.lstrip("0") for code in divmod(_ALPHABET.index(digit), 8)]
    if len(codes) > ROWS * COLUMNS:
        raise FieldError(f"the link's field is more than {ROWS} rows high")
    if max(codes, default=0) > len(Puyo):
        raise FieldError("the link's field has a kind of block that Ojama does not have")
    return Field().with_cells(
        Cell(COLUMNS - 1 - index % COLUMNS, index // COLUMNS + 1, Puyo(code - 1))
        for index, code in enumerate(reversed(codes))
        if code
    )


def _parse_move(number: int, code: int) -> Move:
    axis, child = divmod(code & 127, _COLOURS)
    column, rotation = divmod(code >> 7, 4)
    x = column - 1
    if axis >= _COLOURS or not (0 <= x < COLUMNS and 0 <= x + CHILD_OFFSETS[rotation][0] < COLUMNS):
        raise FieldError(f"move {number} of the link is not a pair inside the field")
    return Move((Puyo(axis), Puyo(child)), x, rotation)
