"""The canvas, the colours and the plain shapes that every screen shares."""

from functools import cache, lru_cache
from typing import Final

import numpy as np
import pygame

Colour = tuple[int, int, int]

WIDTH: Final = 1280
HEIGHT: Final = 720
MIDDLE: Final = WIDTH // 2

INK: Final[Colour] = (16, 20, 38)
PANEL: Final[Colour] = (27, 34, 62)
CONTROL: Final[Colour] = (48, 60, 102)
EDGE: Final[Colour] = (82, 98, 150)
PAPER: Final[Colour] = (244, 246, 255)
MUTED: Final[Colour] = (164, 176, 214)
GOLD: Final[Colour] = (255, 208, 84)
GOOD: Final[Colour] = (104, 226, 156)
BAD: Final[Colour] = (255, 122, 128)
SEAT_COLOURS: Final[tuple[Colour, Colour]] = ((92, 214, 222), (255, 156, 108))

_OVERSAMPLING: Final = 4


def box(
    surface: pygame.Surface,
    rect: pygame.Rect,
    fill: Colour,
    edge: Colour | None = None,
    radius: int = 14,
) -> None:
    surface.blit(_box(rect.size, fill, edge, radius), rect)


def dim(surface: pygame.Surface, rect: pygame.Rect | None = None, alpha: int = 170) -> None:
    area = rect or surface.get_rect()
    surface.blit(_veil(area.size, alpha), area)


@cache
def backdrop() -> pygame.Surface:
    """Dusk, lit from each side in that seat's colour, over a faint lattice of dots."""
    x, y = np.mgrid[0:WIDTH, 0:HEIGHT].astype(np.float32)
    pixels = np.array((30, 36, 78), np.float32) + (y / HEIGHT)[..., None] * (14, 6, 20)
    for colour, lamp_x in zip(SEAT_COLOURS, (0, WIDTH), strict=True):
        glow = 0.42 * np.exp(-(((x - lamp_x) / 520) ** 2) - ((y - HEIGHT) / 620) ** 2)
        pixels += glow[..., None] * (colour - pixels)
    from_dot = np.hypot((x + y) % 56 - 28, (x - y) % 56 - 28)
    pixels += 7 * np.clip(5 - from_dot, 0, 1)[..., None]
    return pygame.surfarray.make_surface(pixels.astype(np.uint8)).convert()


@lru_cache(maxsize=128)
def _box(size: tuple[int, int], fill: Colour, edge: Colour | None, radius: int) -> pygame.Surface:
    large = pygame.Surface((size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING), pygame.SRCALPHA)
    large.fill((*(edge or fill), 0))
    corner = radius * _OVERSAMPLING
    pygame.draw.rect(large, fill, large.get_rect(), border_radius=corner)
    if edge:
        pygame.draw.rect(large, edge, large.get_rect(), 3 * _OVERSAMPLING, border_radius=corner)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=8)
def _veil(size: tuple[int, int], alpha: int) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA)
    veil.fill((*INK, alpha))
    return veil
