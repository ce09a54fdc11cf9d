"""Puyos and tray icons. Each colour has a mark of its own, so colour is never the only clue."""

from functools import cache
from typing import Final

import numpy as np
import pygame

from client.drawing.shapes import Canvas, Distance, melt
from client.drawing.style import GOLD, Colour
from shared_engine.games.puyo.field import Puyo

PUYO_COLOURS: Final[dict[Puyo, Colour]] = {
    Puyo.RED: (240, 72, 92),
    Puyo.GREEN: (58, 192, 104),
    Puyo.BLUE: (62, 134, 250),
    Puyo.YELLOW: (250, 190, 44),
    Puyo.PURPLE: (174, 96, 238),
    Puyo.GARBAGE: (150, 158, 180),
}
TRAY_UNITS: Final = (720, 360, 180, 30, 6, 1)

Joins = frozenset[tuple[int, int]]
"""Steps, across and down, to the neighbours that a body merges with."""
ALONE: Final[Joins] = frozenset()


@cache
def puyo(kind: Puyo, size: int, joins: Joins = ALONE) -> pygame.Surface:
    canvas = Canvas(size)
    if kind is Puyo.GARBAGE:
        return _pebble(canvas, 0.88)
    body = alone = canvas.rounded_square(0.93, 0.78)
    for dx, dy in joins:
        neighbour = canvas.rounded_square(0.93, 0.78, 2 * dx, 2 * dy)
        body = np.minimum(body, melt(alone, neighbour, 1.0))
    return canvas.sprite(body, PUYO_COLOURS[kind], _mark(canvas, kind))


@cache
def flashing(kind: Puyo, size: int, joins: Joins) -> pygame.Surface:
    image = puyo(kind, size, joins).copy()
    image.fill((110, 110, 110), special_flags=pygame.BLEND_RGB_ADD)
    return image


def tray_units(garbage: int, most: int = 6) -> list[int]:
    """The icons that stand for an amount, the largest first."""
    units: list[int] = []
    for unit in TRAY_UNITS:
        count, garbage = divmod(garbage, unit)
        units += [unit] * min(count, most)
    return units[:most]


@cache
def tray_icon(unit: int, size: int) -> pygame.Surface:
    canvas = Canvas(size)
    match unit:
        case 720:
            band = np.maximum(np.abs(canvas.x) - 0.85, np.abs(canvas.y) - 0.72)
            points = 0.75 * (np.abs((canvas.x + 0.425) % 0.85 - 0.425) - 0.42) - 0.45 * (
                canvas.y + 0.02
            )
            return canvas.sprite(np.maximum(band, points), GOLD, canvas.disc(0.16, 0, 0.3))
        case 360:
            return canvas.sprite(canvas.crescent(0.9), (255, 232, 160))
        case 180:
            return canvas.sprite(canvas.star(5, 0.86, 0.42) - 0.06, GOLD)
        case 30:
            return canvas.sprite(canvas.polygon(6, 0.8), (226, 96, 64))
        case _:
            return _pebble(canvas, 0.88 if unit == 6 else 0.52)


def _pebble(canvas: Canvas, radius: float) -> pygame.Surface:
    body = np.maximum(canvas.polygon(8, 0.95 * radius), canvas.disc(radius))
    return canvas.sprite(body, PUYO_COLOURS[Puyo.GARBAGE])


def _mark(canvas: Canvas, kind: Puyo) -> Distance:
    match kind:
        case Puyo.RED:
            return canvas.polygon(3, 0.2, y=0.07)
        case Puyo.GREEN:
            return canvas.rounded_square(0.26, 0.06)
        case Puyo.BLUE:
            return np.abs(canvas.disc(0.26)) - 0.075
        case Puyo.YELLOW:
            return canvas.star(4, 0.46, 0.17)
        case _:
            return canvas.crescent(0.36)
