"""The match screen, the same offline, online and in a replay."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import pygame

from client.drawing import puyo_board, sprites
from client.drawing.lettering import placard, write
from client.drawing.style import (
    GOLD,
    INK,
    MIDDLE,
    MUTED,
    PANEL,
    PAPER,
    SEAT_COLOURS,
    WIDTH,
    box,
    dim,
)
from client.text import clock_time, tr
from client.text.names import player_name, setup_name
from shared_engine.controller import FRAMES_PER_SECOND
from shared_engine.games.puyo.board import PuyoBoard
from shared_engine.match import Match
from shared_engine.round import Lane, Result

WELLS: Final = (pygame.Rect(176, 78, 288, 576), pygame.Rect(WIDTH - 464, 78, 288, 576))
MIDDLE_WIDTH: Final = 330
_GO_FRAMES: Final = 30
_ICON: Final = 44


@dataclass(frozen=True)
class MatchView:
    match: Match
    lanes: Sequence[Lane]
    result: Result | None
    countdown: float = 0.0
    own_seat: int | None = None
    banner: str = ""
    """Why play stands still."""

    def draw(
        self,
        surface: pygame.Surface,
        status: Sequence[str] = (),
        asides: Sequence[Sequence[str]] = ((), ()),
    ) -> None:
        """`status` is small print for the foot of the screen; `asides` go under each name."""
        for seat, lane in enumerate(self.lanes):
            self._draw_board(surface, seat, lane)
            self._draw_player(surface, seat, asides[seat])
        self._draw_middle(surface)
        for index, line in enumerate(reversed(status)):
            write(surface, line, (MIDDLE, 692 - 26 * index), 17, MUTED, width=MIDDLE_WIDTH)

    def _draw_board(self, surface: pygame.Surface, seat: int, lane: Lane) -> None:
        well, colour = WELLS[seat], SEAT_COLOURS[seat]
        queue = pygame.Rect(well.left - 96 if seat else well.right + 20, well.top - 8, 76, 226)
        box(surface, well.inflate(16, 16), INK, colour)
        box(surface, queue, PANEL)
        write(surface, tr("match.next"), (queue.centerx, queue.top + 19), 16, colour, width=68)
        if isinstance(lane.board, PuyoBoard):
            puyo_board.draw_field(surface.subsurface(well), lane.board, lane.frame)
            puyo_board.draw_next(surface, lane.board, queue.move(0, 38))

        tray = pygame.Rect(well.left - 8, 12, well.width + 16, 52)
        box(surface, tray, PANEL, radius=26)
        for place, unit in enumerate(sprites.tray_units(lane.tray)):
            surface.blit(sprites.tray_icon(unit, _ICON), (well.left + 4 + 47 * place, tray.top + 4))
        write(surface, f"{lane.board.score:,}", (well.centerx, 688), 32, outlined=True)

        if self.result:
            dim(surface, well, 130)
            won, drawn = self.result.winner == seat, self.result.winner is None
            word = tr("match.draw") if drawn else tr("match.win") if won else tr("match.lose")
            write(surface, word, well.center, 76, GOLD if won else MUTED, width=270, outlined=True)

    def _draw_player(self, surface: pygame.Surface, seat: int, asides: Sequence[str]) -> None:
        x = WIDTH - 84 if seat else 84
        name = player_name(self.match.players[seat], seat)
        write(surface, name, (x, 96), 24, SEAT_COLOURS[seat], width=152, outlined=True)
        if seat == self.own_seat:
            box(surface, pygame.Rect(x - 36, 120, 72, 28), SEAT_COLOURS[seat])
            write(surface, tr("player.you"), (x, 133), 17, INK, width=64)
        top = 162
        for text in asides:
            top = placard(surface, text, 156, 15, SEAT_COLOURS[seat], midtop=(x, top)).bottom + 8

    def _draw_middle(self, surface: pygame.Surface) -> None:
        match = self.match
        frame = max(lane.frame for lane in self.lanes)
        box(surface, pygame.Rect(MIDDLE - 110, 440, 220, 84), PANEL, radius=24)
        for seat, wins in enumerate(match.wins):
            write(
                surface,
                str(wins),
                (MIDDLE + 104 * seat - 52, 479),
                54,
                SEAT_COLOURS[seat],
                width=84,
            )
        write(surface, ":", (MIDDLE, 475), 44, MUTED)
        terms = [tr("match.first_to", first_to=match.first_to)] if match.first_to else []
        write(
            surface,
            "  ·  ".join([setup_name(match.setup), *terms]),
            (MIDDLE, 546),
            18,
            MUTED,
            width=320,
        )
        write(surface, clock_time(frame // FRAMES_PER_SECOND), (MIDDLE, 586), 30, PAPER)

        if self.countdown > 0:
            write(surface, str(math.ceil(self.countdown)), (MIDDLE, 350), 120, GOLD, outlined=True)
        elif self.banner:
            placard(surface, self.banner, MIDDLE_WIDTH, 19, center=(MIDDLE, 366))
        elif frame < _GO_FRAMES and not self.result:
            write(surface, tr("match.go"), (MIDDLE, 350), 100, GOLD, outlined=True)
