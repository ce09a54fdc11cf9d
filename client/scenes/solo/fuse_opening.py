"""Blast's title animation: a spark runs along a fuse to a bomb, which bursts into the name."""

import math
from collections.abc import Callable
from typing import Final, NamedTuple

import pygame

from client.drawing import icons
from client.drawing.canvas import Canvas, Point
from client.drawing.lettering import shout
from client.drawing.style import BAD, EMBER, GOLD, INK, MIDDLE, MUTED, PAPER, mix
from client.text.names import game_name

LOGO_AT: Final = (MIDDLE, 150)
LOGO_SIZE: Final = 150

_BURN_SECONDS: Final = 2.0
_BURST_SECONDS: Final = 0.9
_KNOTS: Final = 260
_BOMB: Final = 170
_ROPE: Final = (232, 196, 138)
_IRON: Final = (70, 74, 110)


class Opening(NamedTuple):
    draw: Callable[[Canvas, float], None]
    """Given the seconds since it began."""
    seconds: float


def _draw(canvas: Canvas, seconds: float) -> None:
    if seconds < _BURN_SECONDS:
        _draw_burning(canvas, seconds / _BURN_SECONDS)
    else:
        _draw_burst(canvas, (seconds - _BURN_SECONDS) / _BURST_SECONDS)


def _on_fuse(share: float) -> Point:
    """It winds in from the bottom left, to the bomb."""
    x, y = pygame.Vector2(1.7 * (1 - share) ** 0.8, 0).rotate(130 - 500 * share)
    return LOGO_AT[0] + 300 * x, LOGO_AT[1] + 330 * (1 - share) + 110 * y


def _draw_burning(canvas: Canvas, burnt: float) -> None:
    for knot in range(round(_KNOTS * burnt), _KNOTS):
        colour = mix(_ROPE, INK, 0.3 * (knot % 2))
        canvas.put(icons.droplet(canvas.px(18), colour), _on_fuse(knot / _KNOTS))
    x, y = LOGO_AT
    shell = mix(_IRON, BAD, round(4 * burnt**4) / 6)
    for size, colour, offset in ((_BOMB + 14, INK, 0), (_BOMB, shell, 0), (34, MUTED, -36)):
        canvas.put(icons.droplet(canvas.px(size), colour), (x + offset, y + offset))
    for age, size in enumerate((140, 70, 50, 36, 24, 16)):
        x, y = _on_fuse(max(0.0, burnt - 0.008 * age))
        at = x, y + 3 * age * math.sin(90 * burnt + 2 * age)
        canvas.add_light(icons.light(canvas.px(size), EMBER, rays=True), at)


def _draw_burst(canvas: Canvas, share: float) -> None:
    left = max(0.0, 1 - share)
    canvas.add_light(icons.light(canvas.px(120 * (1 + round(4 * left))), EMBER, rays=True), LOGO_AT)
    for spark in range(48):
        reach = (260 + 110 * (spark % 5)) * (1 - left**3)
        x, y = pygame.Vector2(reach, 0).rotate(137.5 * spark) + LOGO_AT
        image = icons.light(canvas.px(2 + 14 * round(5 * left)), (GOLD, EMBER, PAPER)[spark % 3])
        canvas.add_light(image, (x, y + 90 * share**2))
    shout(canvas, game_name("blast"), LOGO_AT, LOGO_SIZE, zoom=1 - 0.8 * left**6)


OPENING: Final = Opening(_draw, _BURN_SECONDS + _BURST_SECONDS)
