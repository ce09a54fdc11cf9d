"""A room between matches: its invite, its terms, and who is ready."""

import pygame

from client.drawing.lettering import write
from client.drawing.style import GOOD, MIDDLE, MUTED, PANEL, SEAT_COLOURS, box
from client.menu.widgets import Button, Widget, column, place
from client.online.visit import Visit
from client.scenes.notice import Notice
from client.scenes.online_match import OnlineMatchScene
from client.scenes.scene import Scene, Stage
from client.scenes.terms import CHOICE_WIDTH, LEFT_X, RIGHT_X
from client.text import tr
from client.text.names import player_name, setup_name
from shared_engine.net.messages import RoomState


def enter_room(stage: Stage, visit: Visit, parent: Scene | None = None) -> None:
    stage.visit = visit
    stage.go(Room(stage, visit, parent))


class Room(Scene):
    def __init__(self, stage: Stage, visit: Visit, parent: Scene | None) -> None:
        super().__init__(stage, parent)
        self._visit = visit
        self._copied = False

    def widgets(self) -> list[Widget]:
        session = self._visit.session
        if not session.room:
            return column(430, (tr("room.cancel"), self.back))
        ready = session.room.is_ready(session.room.own_seat)
        toggle = tr("room.unready") if ready else tr("room.ready")
        copy = tr("room.copied") if self._copied else tr("room.copy")
        return [
            *column(
                520, (toggle, lambda: session.set_ready(not ready)), (tr("room.leave"), self.back)
            ),
            Button(place(226, 140, 970), copy, self._copy_invite),
        ]

    def update(self) -> None:
        current = self._visit.session.current
        if self._visit.error:
            self.stage.end_visit()
            self.stage.go(Notice(self.stage, self._visit.error, self.parent))
        elif current and not current.ended:
            self.stage.go(OnlineMatchScene(self.stage, self._visit, current, self))

    def back(self) -> None:
        self.stage.end_visit()
        super().back()

    def draw(self, surface: pygame.Surface) -> None:
        room = self._visit.session.room
        if not room:
            write(surface, tr("room.connecting"), (MIDDLE, 300), 40)
            return
        self.heading = tr("room.heading", code=room.code)
        super().draw(surface)
        terms = tr(
            "room.terms", rules=setup_name(room.options.setup), first_to=room.options.first_to
        )
        write(surface, terms, (MIDDLE, 146), 22, MUTED)
        write(surface, tr("room.share"), (246, 208), 19, MUTED, anchor="midleft")
        strip = pygame.Rect(240, 226, 648, 56)
        box(surface, strip, PANEL)
        write(surface, str(self._visit.invite), strip.center, 21, width=strip.width - 24)
        for seat, x in enumerate((LEFT_X, RIGHT_X)):
            _draw_seat(surface, room, seat, place(320, CHOICE_WIDTH, x, 160))

    def _copy_invite(self) -> None:
        pygame.scrap.put_text(str(self._visit.invite))
        self._copied = True


def _draw_seat(surface: pygame.Surface, room: RoomState, seat: int, card: pygame.Rect) -> None:
    box(surface, card, PANEL, SEAT_COLOURS[seat], 20)
    seated = room.seats[seat]
    if not seated:
        write(surface, tr("room.empty"), card.center, 22, MUTED)
        return
    if seat == room.own_seat:
        write(surface, tr("player.you"), (card.centerx, card.top + 26), 17, SEAT_COLOURS[seat])
    name = player_name(seated.player, seat)
    write(surface, name, (card.centerx, card.top + 68), 32, width=card.width - 30)
    state, colour = (tr("room.is_ready"), GOOD) if seated.ready else (tr("room.not_ready"), MUTED)
    write(surface, state, (card.centerx, card.top + 120), 22, colour)
