"""The fonts, which come with pygame_gui, and the breaking of text into lines."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Final

import pygame

_FAMILIES: Final = (
    "NotoSansJP-Bold.otf",
    "NotoSans-Bold.ttf",
    "NotoSansKR-Bold.ttf",
    "NotoSansSC-Bold.otf",
)
_IN_NO_FONT: Final = "\U0010fffd"
# Japanese has no spaces. A phrase is near enough a stem and the hiragana and marks that follow it.
_OPENING: Final = "\u300c\u300e\uff08"
_CLOSING: Final = "\u3001\u3002\u300d\u300f\uff09\uff01\uff1f\uff1a\u3000"
_HIRAGANA: Final = "\u3041-\u309f"
_WORD: Final = re.compile(
    rf"[{_OPENING}]*[^ {_OPENING}{_CLOSING}{_HIRAGANA}]*[{_HIRAGANA}]*[{_CLOSING}]* *"
)


def font_for(text: str, size: int, outline: int = 0) -> pygame.Font:
    return _font(_family_for(text), size, outline)


def missing_glyphs(text: str) -> list[str]:
    family = _family_for(text)
    return [character for character in text if not _has_glyph(family, character)]


def wrap(text: str, font: pygame.Font, width: int, *, balanced: bool) -> Iterator[str]:
    """`balanced` lines are as even as they can be without taking another."""
    for paragraph in text.split("\n"):
        words = [
            part
            for word in _WORD.findall(paragraph)
            for part in (word if font.size(word)[0] > width else [word])
        ]
        lines = _filled(words, font, width)
        for tenths in range(9, 4, -1) if balanced and len(lines) > 1 else ():
            if len(narrower := _filled(words, font, width * tenths // 10)) == len(lines):
                lines = narrower
        yield from lines


def _filled(words: Sequence[str], font: pygame.Font, width: int) -> list[str]:
    lines = [""]
    for word in filter(None, words):
        if lines[-1] and font.size((lines[-1] + word).rstrip())[0] > width:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]


@lru_cache(maxsize=256)
def _family_for(text: str) -> str:
    """The first that has every character, or else the one that has most."""
    counts = {}
    for family in _FAMILIES:
        counts[family] = sum(_has_glyph(family, character) for character in text)
        if counts[family] == len(text):
            break
    return max(counts, key=counts.__getitem__)


@lru_cache(maxsize=4096)
def _has_glyph(family: str, character: str) -> bool:
    """pygame gives metrics even for a glyph that is missing, so only a picture of it can tell."""
    font = _font(family, 12, 0)
    if font.size(character) != font.size(_IN_NO_FONT):
        return True
    shown, box = (font.render(one, True, "white") for one in (character, _IN_NO_FONT))
    return pygame.image.tobytes(shown, "RGBA") != pygame.image.tobytes(box, "RGBA")


@lru_cache(maxsize=28)  # each holds half a megabyte
def _font(family: str, size: int, outline: int) -> pygame.Font:
    # To import pygame_gui just for its files would slow the start by a tenth of a second.
    package = find_spec("pygame_gui")
    if not package or not package.origin:
        raise ModuleNotFoundError("pygame_gui, which holds the fonts, is not installed")
    font = pygame.Font(Path(package.origin).with_name("data") / family, size)
    font.outline = outline
    return font
