"""Text on a surface. It is drawn as it is: nothing in it is ever read as markup."""

from functools import cache, lru_cache
from importlib import resources
from typing import Final, Literal

import pygame

from client.drawing.style import EDGE, INK, PAPER, Colour, box

Anchor = Literal["center", "midleft", "midright", "midtop"]

FONT_FILES: Final = tuple(
    str(resources.files("pygame_gui.data") / name)
    for name in (
        "NotoSansJP-Bold.otf",
        "NotoSans-Bold.ttf",
        "NotoSansKR-Bold.ttf",
        "NotoSansSC-Bold.otf",
    )
)
_SMALLEST_SHARE: Final = 0.7


def write(
    surface: pygame.Surface,
    text: str,
    at: tuple[float, float],
    size: int = 24,
    colour: Colour = PAPER,
    *,
    anchor: Anchor = "center",
    width: int = 1200,
    outlined: bool = False,
) -> pygame.Rect:
    """One line. To fit `width` it shrinks a little, and then loses its end."""
    image = _line(text, size, colour, width, outlined)
    rect = image.get_rect(**{anchor: at})
    surface.blit(image, rect)
    return rect


def paragraph(
    surface: pygame.Surface,
    text: str,
    at: tuple[float, float],
    width: int,
    size: int = 22,
    colour: Colour = PAPER,
    *,
    anchor: Anchor = "midtop",
) -> pygame.Rect:
    image = _paragraph(text, size, colour, width, pygame.FONT_CENTER)
    rect = image.get_rect(**{anchor: at})
    surface.blit(image, rect)
    return rect


def block(text: str, width: int, size: int, colour: Colour) -> pygame.Surface:
    """Lines that start at the left."""
    return _paragraph(text, size, colour, width, pygame.FONT_LEFT)


def placard(
    surface: pygame.Surface,
    text: str,
    width: int,
    size: int,
    edge: Colour = EDGE,
    **place: tuple[float, float],
) -> pygame.Rect:
    """Text on a dark plate of its own size, placed by any one of a rectangle's points."""
    image = _paragraph(text, size, PAPER, width - 2 * size, pygame.FONT_CENTER)
    inked = image.get_bounding_rect()
    image = image.subsurface(inked.left, 0, inked.width, image.get_height())
    plate = image.get_rect().inflate(2 * size, 12).move_to(**place)
    box(surface, plate, INK, edge)
    surface.blit(image, image.get_rect(center=plate.center))
    return plate


@cache
def _font(file: str, size: int) -> pygame.Font:
    return pygame.Font(file, size)


def _font_for(text: str, size: int) -> pygame.Font:
    fonts = (_font(file, size) for file in FONT_FILES)
    return next((font for font in fonts if all(font.metrics(text))), _font(FONT_FILES[0], size))


def _render(font: pygame.Font, text: str, colour: Colour, wrap: int = 0) -> pygame.Surface:
    # SDL refuses text that takes no room, such as a lone zero-width space.
    return font.render(text if font.size(text)[0] else " ", True, colour, wraplength=wrap)


@lru_cache(maxsize=512)
def _line(text: str, size: int, colour: Colour, width: int, outlined: bool) -> pygame.Surface:
    font = _font_for(text, size)
    if (natural := font.size(text)[0]) > width:
        font = _font_for(text, int(size * max(_SMALLEST_SHARE, 0.97 * width / natural)))
    while len(text) > 1 and font.size(text)[0] > width:
        text = text[:-2] + "\N{HORIZONTAL ELLIPSIS}"
    image = _render(font, text, colour)
    if not outlined:
        return image
    reach = max(2, size // 14)
    shadow = _render(font, text, INK)
    framed = pygame.Surface(image.get_rect().inflate(2 * reach, 2 * reach).size, pygame.SRCALPHA)
    for angle in range(0, 360, 20):
        framed.blit(shadow, pygame.Vector2(reach + 0.5) + pygame.Vector2(reach, 0).rotate(angle))
    framed.blit(image, (reach, reach))
    return framed


@lru_cache(maxsize=128)
def _paragraph(text: str, size: int, colour: Colour, width: int, align: int) -> pygame.Surface:
    font = _font_for(text.replace("\n", ""), size)
    font.align = align
    return _render(font, text, colour, width)
