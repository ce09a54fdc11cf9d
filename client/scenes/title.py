"""The first screen, from which all that a player needs is reached."""

import math
from collections.abc import Callable
from functools import partial
from typing import Final

import pygame

from client.drawing import sprites
from client.drawing.lettering import write
from client.drawing.style import GOLD, MIDDLE, MUTED
from client.menu.widgets import Widget, row
from client.scenes.online.host import Host
from client.scenes.online.join import Join
from client.scenes.online.lobbies import Lobbies
from client.scenes.player import PlayerScene
from client.scenes.scene import Scene, Stage
from client.scenes.set_up import SetUp
from client.text import tr
from shared_engine.games.puyo.field import Puyo

_BODY: Final = 64
_BUTTON_WIDTH: Final = 340


class Title(Scene):
    def widgets(self) -> list[Widget]:
        return [
            *self._row(380, (tr("title.play"), SetUp), (tr("title.lobby"), Lobbies)),
            *self._row(456, (tr("title.host"), Host), (tr("title.join"), Join)),
            *row(
                532,
                (tr("title.player"), partial(self._open, PlayerScene)),
                (tr("title.quit"), self.stage.quit),
                width=_BUTTON_WIDTH,
            ),
        ]

    def _row(self, top: int, *scenes: tuple[str, Callable[[Stage], Scene]]) -> list[Widget]:
        entries = [(label, partial(self._open, scene)) for label, scene in scenes]
        return row(top, *entries, width=_BUTTON_WIDTH)

    def _open(self, scene: Callable[[Stage], Scene]) -> None:
        self.stage.go(scene(self.stage))

    def draw(self, surface: pygame.Surface) -> None:
        for index, kind in enumerate(Puyo):
            hop = 14 * max(0.0, math.sin(3 * self.stage.clock() - 0.7 * index)) ** 3
            surface.blit(sprites.puyo(kind, _BODY), (MIDDLE + 72 * index - 212, 56 - hop))
        write(surface, tr("title.name"), (MIDDLE, 196), 124, GOLD, outlined=True)
        write(surface, tr("title.tagline"), (MIDDLE, 308), 24)
        write(surface, tr("title.hint"), (MIDDLE, 686), 17, MUTED)
