"""Makes the match screen's sprites a few at a time before play, so that play never waits."""

from collections.abc import Iterator
from itertools import chain
from typing import Final

from client.drawing import attacks, moments, seat_panel
from client.drawing.arena import SIDES
from client.drawing.canvas import Canvas
from client.games import GAMES

_SPRITES_A_FRAME: Final = 3


class WarmUp:
    def __init__(self) -> None:
        self._made_for: object = None
        self._sprites: Iterator[object] = iter(())

    def advance(self, canvas: Canvas, scene: object) -> None:
        """It starts again for each scene, whose own fonts may have pushed the match's out."""
        if (wanted := (canvas.fit.scale, canvas.palette, scene)) != self._made_for:
            self._made_for = wanted
            self._sprites = chain(
                *(game.sprites(canvas) for game in GAMES.values()),
                attacks.sprites(canvas),
                moments.sprites(canvas, SIDES[0].well),
                seat_panel.sprites(canvas),
            )
        for _ in range(_SPRITES_A_FRAME):
            next(self._sprites, None)
