"""An online match, from its first countdown to the offer of a rematch."""

from collections.abc import Callable
from typing import Final

import pygame

from client.drawing.match_view import MatchView
from client.input.bindings import Intent
from client.menu.widgets import Widget, column
from client.online.visit import Visit
from client.outcome import Outcome
from client.scenes import overlays
from client.scenes.scene import Scene, Stage
from client.text import sentence, tr
from client.text.names import player_name
from shared_engine.match import RESULT_PAUSE
from shared_engine.net.online_match import OnlineMatch

_NOTICEABLE_STALL_TICKS: Final = 30


class OnlineMatchScene(Scene):
    def __init__(self, stage: Stage, visit: Visit, online: OnlineMatch, room: Scene) -> None:
        super().__init__(stage, room)
        self.outcome: Outcome | None = None
        self._visit = visit
        self._online = online
        self._index = visit.session.matches.index(online)
        self._menu_open = False
        self._ended_at: float | None = None

    @property
    def next_tick_at(self) -> float | None:
        return self._visit.next_tick_at

    def widgets(self) -> list[Widget]:
        if self.outcome:
            return column(overlays.RESULT_BUTTONS_TOP, *self._choices_after_the_match())
        if self._menu_open:
            resume = tr("pause.resume"), self._toggle_menu
            return column(300, resume, (tr("pause.leave"), self.stage.go_home))
        return []

    def obey(self, intent: Intent) -> None:
        if self.outcome and not self._visit.error:
            super().obey(intent)
        elif intent in (Intent.BACK, Intent.PAUSE):
            self._toggle_menu()

    def update(self) -> None:
        now = self.stage.clock()
        if self._countdown() > 0:
            self.stage.devices.forget_taps()
        if self._visit.session.current is not self._online:
            self.back()
            self.stage.scene.update()
        elif self._visit.outcomes[self._index :]:
            self._ended_at = self._ended_at or now
            if self._visit.error or now - self._ended_at >= RESULT_PAUSE:
                self.outcome = self._visit.outcomes[self._index]

    def draw(self, surface: pygame.Surface) -> None:
        online = self._online
        if lockstep := online.lockstep:
            lanes, result = lockstep.shown()
            MatchView(
                online.match, lanes, result, self._countdown(), online.seat, self._status()
            ).draw(surface)
        if self.outcome:
            overlays.draw_results(surface, self.outcome, self._remarks())
        elif self._menu_open:
            overlays.draw_pause(surface, tr("pause.online"))

    def _toggle_menu(self) -> None:
        self._menu_open = not self._menu_open

    def _countdown(self) -> float:
        lockstep = self._online.lockstep
        return lockstep.starts_at - self.stage.clock() if lockstep and not self._online.ended else 0

    def _status(self) -> list[str]:
        lockstep, ping = self._online.lockstep, self._visit.session.clock.ping
        lines = [tr("match.ping", milliseconds=round(1000 * (ping or 0)))]
        if lockstep and lockstep.stalled_for > _NOTICEABLE_STALL_TICKS:
            lines.insert(0, tr("match.waiting"))
        return lines

    def _choices_after_the_match(self) -> list[tuple[str, Callable[[], object]]]:
        session = self._visit.session
        leave = tr("results.title"), self.stage.go_home
        if self._visit.error or not session.room:
            return [leave]
        if not all(session.room.seats):
            return [(tr("results.room"), self.back), leave]
        ready = session.room.is_ready(self._online.seat)
        toggle = tr("room.unready") if ready else tr("results.rematch")
        return [
            (toggle, lambda: session.set_ready(not ready)),
            (tr("results.room"), self.back),
            leave,
        ]

    def _remarks(self) -> list[str]:
        room, seat = self._visit.session.room, self._online.seat
        if self._visit.error:
            return [sentence(self._visit.error)]
        if not room or not (opponent := room.seats[1 - seat]):
            return []
        name = player_name(opponent.player, 1 - seat)
        if opponent.ready:
            return [tr("results.wanted", name=name)]
        return [tr("results.waiting", name=name)] if room.is_ready(seat) else []
