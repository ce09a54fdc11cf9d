"""The first screen, from which all that a player needs is reached."""

import math
from typing import Final

import pygame

from client.drawing import sprites
from client.drawing.lettering import write
from client.drawing.style import GOLD, MIDDLE, MUTED
from client.menu.widgets import Widget, column
from client.scenes.host import Host
from client.scenes.join import Join
from client.scenes.scene import Scene
from client.scenes.set_up import SetUp
from client.text import tr
from shared_engine.games.puyo.field import Puyo

_BODY: Final = 64


class Title(Scene):
    def widgets(self) -> list[Widget]:
        stage = self.stage
        return column(
            360,
            (tr("title.play"), lambda: stage.go(SetUp(stage))),
            (tr("title.host"), lambda: stage.go(Host(stage))),
            (tr("title.join"), lambda: stage.go(Join(stage))),
            (tr("title.quit"), stage.quit),
        )

    def draw(self, surface: pygame.Surface) -> None:
        for index, kind in enumerate(Puyo):
            hop = 14 * max(0.0, math.sin(3 * self.stage.clock() - 0.7 * index)) ** 3
            surface.blit(sprites.puyo(kind, _BODY), (MIDDLE + 72 * index - 212, 56 - hop))
        write(surface, tr("title.name"), (MIDDLE, 196), 124, GOLD, outlined=True)
        write(surface, tr("title.tagline"), (MIDDLE, 308), 24)
        write(surface, tr("title.hint"), (MIDDLE, 686), 17, MUTED)
