"""The fonts, which come with pygame_gui, and the breaking of text into lines."""

import re
from collections.abc import Iterator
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
# Japanese breaks between any two characters, but not before a closing mark or a small kana.
_WIDE: Final = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_OPENING: Final = "\u300c\u300e\uff08"
_CLOSING: Final = "\u3001\u3002\u300d\u300f\uff09\uff01\uff1f\uff1a\u30fc\u2026っゃゅょッャュョァィゥェォ"
_WORD: Final = re.compile(rf"[{_OPENING}]*(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSING}]* *| +")


def font_for(text: str, size: int, outline: int = 0) -> pygame.Font:
    """The first that has every character."""
    whole = (family for family in _FAMILIES if all(_font(family, size, 0).metrics(text)))
    return _font(next(whole, _FAMILIES[0]), size, outline)


def wrap(text: str, font: pygame.Font, width: int) -> Iterator[str]:
    for paragraph in text.split("\n"):
        line = ""
        for word in _WORD.findall(paragraph):
            for part in word if font.size(word)[0] > width else [word]:
                if line and font.size((line + part).rstrip())[0] > width:
                    yield line.rstrip()
                    line = ""
                line += part
        yield line.rstrip()


@lru_cache(maxsize=96)
def _font(family: str, size: int, outline: int) -> pygame.Font:
    # To import pygame_gui just for its files would slow the start by a tenth of a second.
    package = find_spec("pygame_gui")
    if not package or not package.origin:
        raise ModuleNotFoundError("pygame_gui, which holds the fonts, is not installed")
    font = pygame.Font(Path(package.origin).with_name("data") / family, size)
    font.outline = outline
    return font
