"""TOML as people type it, turned into strict TOML and back.

A statement that a parser would refuse is swapped for a strict one with a tag in its comment, and
swapped back unless it has been edited. The comments above a table's header are put away in the
same manner, so that they stay with it when tables move or grow.
"""

import json
import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

_UNREADABLE: Final = "nan"
"""Stands in for a value that makes no sense. It is valid TOML, and no option takes it."""

_MARK: Final = "\U0010fffd"  # for private use
_TAG: Final = re.compile(f" #{_MARK}\\d+{_MARK}")
_QUOTES: Final = "\"'\u201c\u201d\u201e\u2018\u2019\u00ab\u00bb\u300c\u300d\uff02"
_HEADER: Final = re.compile(r"\s*(\[\[?)([^\[\]#=]+)(\]\]?)\s*(#.*)?")
_PAIR: Final = re.compile(r"\s*([^#=\uff1d\[\n]+)[=\uff1d](.*)", re.DOTALL)
_VALUE: Final = re.compile(
    rf"(?:[{_QUOTES}](?P<text>.*?)[{_QUOTES}]|\[(?P<items>.*?)\]|(?P<word>[^{_QUOTES}\[{{#].*?))"
    r"(?P<comment>\s+#[^\n]*)?",
    re.DOTALL,
)


def read_table(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        mended = list(_statements(text))
    # Line for line, so that a complaint about what is left names the right one.
    lines = (strict + "\n" * (typed.count("\n") - strict.count("\n")) for typed, strict in mended)
    return tomllib.loads("\n".join([*lines, ""]))


def is_unreadable(value: object) -> bool:
    return isinstance(value, float) and math.isnan(value)


class StrictText:
    """`text` is for a TOML editor to work on, and `loosened` takes what the editor made of it."""

    def __init__(self, typed_text: str) -> None:
        self.text = ""
        self._typed: dict[str, str] = {}
        comments = ""
        for typed, strict in _statements(typed_text.rstrip("\n")):
            if _is_remark(typed):
                comments += f"{typed}\n"
                continue
            above = _leading_part(comments) if _HEADER.fullmatch(strict) else ""
            self.text += self._swapped(comments.removesuffix(above))
            self.text += self._tagged(above + typed, strict) + "\n"
            comments = ""
        self._ending = _leading_part(comments) if "\n\n" in f"\n{comments}" else ""
        self.text += self._swapped(comments.removesuffix(self._ending))

    def loosened(self, edited: str) -> str:
        for strict, typed in self._typed.items():
            edited = edited.replace(strict, typed)
        return f"{_TAG.sub('', edited).rstrip()}\n\n{self._ending}".rstrip() + "\n"

    def _swapped(self, comments: str) -> str:
        lines = comments.split("\n")[:-1]
        return "".join(f"{self._tagged(line, _mended(line))}\n" for line in lines)

    def _tagged(self, typed: str, strict: str) -> str:
        if strict == typed:
            return typed
        tagged = f"{strict} #{_MARK}{len(self._typed)}{_MARK}"
        self._typed[tagged] = typed
        return tagged


def _leading_part(comments: str) -> str:
    """Of the comments between two statements, those before any blank line belong to the first."""
    _, blank, after = f"\n{comments}".partition("\n\n")
    return after.lstrip("\n") if blank else comments


def _is_remark(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def _is_strict(text: str) -> bool:
    try:
        tomllib.loads(text)
    except ValueError:
        return False
    return True


def _statements(text: str) -> Iterator[tuple[str, str]]:
    """Each as it was typed, and in strict form if there is one."""
    lines = text.split("\n")
    tables: Counter[str] = Counter()
    keys: Counter[str] = Counter()
    while lines:
        length = _statement_length(lines)
        typed, lines = "\n".join(lines[:length]), lines[length:]
        repeats = 0
        if header := _HEADER.fullmatch(typed):
            keys.clear()
            if header[1] == "[":
                repeats = _count(tables, header[2])
        elif pair := _PAIR.fullmatch(typed):
            repeats = _count(keys, pair[1])
        yield typed, _mended(typed, repeats)


def _count(seen: Counter[str], key: str) -> int:
    seen[key.strip()] += 1
    return seen[key.strip()] - 1


def _statement_length(lines: list[str]) -> int:
    pair = _PAIR.fullmatch(lines[0])
    if not pair or not pair[2].lstrip().startswith(("[", '"""', "'''")):
        return 1
    for length, line in enumerate(lines, start=1):
        if re.search(r"\]|\"\"\"|'''", line) and _is_strict("\n".join(lines[:length])):
            return length
    # A list that is not strict ends at its bracket, or was left open if something else comes first.
    for length, line in enumerate(lines, start=1):
        if length > 1 and (_PAIR.fullmatch(line) or _HEADER.fullmatch(line)):
            break
        if "]" in line:
            return length
    return 1


def _mended(typed: str, repeats: int = 0) -> str:
    if not repeats and _is_strict(typed):
        return typed
    if header := _HEADER.fullmatch(typed):
        return f"{header[1]}{_strict_key(header[2], repeats)}{header[3]}"
    if pair := _PAIR.fullmatch(typed):
        return f"{_strict_key(pair[1], repeats)} = {_strict_value(pair[2].strip())}"
    return "" if _is_remark(typed) else typed


def _strict_key(typed: str, repeats: int) -> str:
    """Spaces tell a repeated key from the first for a parser, and mean nothing to an option."""
    parts = [part.strip().strip(_QUOTES) for part in typed.split(".")]
    parts[-1] += " " * repeats
    return ".".join(
        part if re.fullmatch("[A-Za-z0-9_-]+", part) else _string(part) for part in parts
    )


def _strict_value(typed: str) -> str:
    if _is_strict(f"key = {typed}"):
        return typed
    value = _VALUE.fullmatch(typed)
    if not value:
        return _UNREADABLE
    if value["items"] is None:
        strict = _string(value["word"] or value["text"])
    else:
        items = map(str.strip, re.sub("#.*", "", value["items"]).split(","))
        strict = f"[{', '.join(_string(item.strip(_QUOTES)) for item in items if item)}]"
    return f"{strict}  {value['comment'].strip()}" if value["comment"] else strict


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
