"""Takes an invite."""

import pygame

from client.drawing.lettering import paragraph
from client.drawing.style import BAD, MIDDLE
from client.menu.text_field import TextField
from client.menu.widgets import Widget, column, place
from client.online.visit import Visit
from client.scenes.room import enter_room
from client.scenes.scene import Scene, Stage
from client.text import sentence, tr
from shared_engine.match import Player
from shared_engine.net.invite import AddressError, parse_invite


class Join(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.heading = tr("join.heading")
        self.field = TextField(place(220, 860), tr("join.prompt"), self._join)
        self.complaint = ""

    def widgets(self) -> list[Widget]:
        buttons = column(
            380,
            (tr("join.paste"), self.field.paste),
            (tr("join.join"), self._join),
            (tr("common.back"), self.back),
        )
        return [self.field, *buttons]

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        paragraph(surface, self.complaint, (MIDDLE, 292), 860, 20, BAD)

    def _join(self) -> None:
        try:
            invite = parse_invite(self.field.text)
        except AddressError as error:
            self.complaint = sentence(str(error))
            return
        self.complaint = ""
        enter_room(self.stage, Visit.join(self.stage.visitor(Player()), invite), self)
