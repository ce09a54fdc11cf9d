"""An online match, played or watched, from its first countdown to the offer of a rematch."""

import math
from collections.abc import Callable, Iterator
from typing import Final

import pygame
from msgspec.structs import replace

from client.drawing.lettering import placard
from client.drawing.match_view import MIDDLE_WIDTH, MatchView
from client.drawing.style import GOLD, HEIGHT, MIDDLE
from client.input.bindings import Intent
from client.menu.widgets import Widget, column, place
from client.online.visit import Visit
from client.outcome import Outcome
from client.scenes import overlays
from client.scenes.online import chat
from client.scenes.online.room import Room
from client.scenes.online.visit_scene import VisitScene
from client.scenes.online.waiting import OfferScene
from client.scenes.scene import Stage
from client.text import clock_time, sentence, tr
from client.text.names import occupant_name, player_name
from shared_engine.controller import FRAMES_PER_SECOND
from shared_engine.match import NO_SCORE, RESULT_PAUSE
from shared_engine.net import messages
from shared_engine.net.online_match import OnlineMatch
from shared_engine.net.rooms import RoomKind

_CHAT_SECONDS: Final = 6.0

_Choice = tuple[str, Callable[[], object]]


class OnlineMatchScene(VisitScene):
    def __init__(self, stage: Stage, visit: Visit, online: OnlineMatch, room: Room) -> None:
        super().__init__(stage, visit, room)
        self.online = online
        self.outcome: Outcome | None = None
        self.farewell = ""
        """Why the player is no longer in the room, if so."""
        self._room = room
        self._menu_open = False
        self._ended_at: float | None = None

    @property
    def next_tick_at(self) -> float | None:
        return self.visit.next_tick_at

    def widgets(self) -> list[Widget]:
        if self.outcome:
            return column(overlays.RESULT_BUTTONS_TOP, *self._choices_after_the_match())
        if not self._menu_open:
            return []
        choices: list[_Choice] = [(tr("pause.resume"), self._toggle_menu)]
        if self._may_hold:
            choices.append((tr("pause.unhold") if self._holding else tr("pause.hold"), self._hold))
        leave = tr("room.leave") if self.online.seat is None else tr("pause.leave")
        widgets = column(250, *choices)
        widgets += [chat.phrases(self, place(widgets[-1].rect.top + 68))] * bool(self.view.me)
        return [*widgets, *column(widgets[-1].rect.top + 68, (leave, self._room.leave_room))]

    def obey(self, intent: Intent) -> None:
        if self.outcome:
            super().obey(intent)
        elif intent is Intent.HOLD and self._may_hold:
            self._hold()
        elif intent in (Intent.BACK, Intent.PAUSE) and self._offer:
            self._menu_open = False
            self.stage.go(OfferScene(self.stage, self.visit, self))
        elif intent in (Intent.BACK, Intent.PAUSE):
            self._toggle_menu()

    def update(self) -> None:
        now, in_play = self.stage.clock(), self.online.undecided
        if not in_play or not in_play.playing or now < in_play.starts_at:
            self.stage.devices.forget_taps()
        if outcome := self.visit.keeper.outcomes.get(self.online):
            self._ended_at = self._ended_at or now
            if not self.online.ended or now - self._ended_at >= RESULT_PAUSE:
                self.outcome = outcome

    def draw(self, surface: pygame.Surface) -> None:
        online = self.online
        if online.latest:
            lanes, result = online.latest.shown()
            # What the boards say is shown only once the lobby has stored it.
            decided = result if online.latest.ticket.round <= len(online.match.results) else None
            banner = "\n".join(self._banner())
            view = MatchView(online.match, lanes, decided, self._countdown(), online.seat, banner)
            view.draw(surface, list(self._status()), [list(self._asides(seat)) for seat in (0, 1)])
        if self.outcome:
            overlays.draw_results(surface, self.outcome, list(self._remarks()))
        elif self._menu_open:
            overlays.draw_pause(surface, tr("pause.online"))
        if self._offer and not self.outcome:
            text = tr("queue.offer_banner", seconds=self._offer.seconds_left)
            placard(surface, text, MIDDLE_WIDTH, 16, GOLD, midtop=(MIDDLE, 4))

    def draw_toast(self, surface: pygame.Surface, text: str) -> None:
        placard(surface, text, MIDDLE_WIDTH, 16, midbottom=(MIDDLE, HEIGHT - 4))

    @property
    def _offer(self) -> messages.Offer | None:
        return self.view.queue.offer if self.view.queue else None

    @property
    def _terms_changed(self) -> bool:
        """Then the room, which shows the new ones, is the only place to get ready."""
        played = replace(self.online.start.options, start_score=NO_SCORE)
        return bool(self.view.room and self.view.room.options != played)

    @property
    def _may_hold(self) -> bool:
        return self.online.seat is not None and not self.online.start.rated

    @property
    def _holding(self) -> bool:
        holds = [count.seat for count in self.online.status.countdowns if count.then == "play"]
        return self.online.seat in holds

    def _hold(self) -> None:
        self.session.send(messages.Hold(not self._holding))
        self._menu_open = False

    def _toggle_menu(self) -> None:
        self._menu_open = not self._menu_open

    def _name(self, seat: int) -> str:
        return player_name(self.online.match.players[seat], seat)

    def _countdown(self) -> float:
        if not (in_play := self.online.undecided):
            return 0
        frames = in_play.lockstep.frames_to_wait if in_play.lockstep else 0
        return max(in_play.starts_at - self.stage.clock(), frames / FRAMES_PER_SECOND)

    def _banner(self) -> Iterator[str]:
        for count in self.online.status.countdowns:
            if count.then in ("cpu", "forfeit") or (
                count.then == "play" and not self.online.undecided
            ):
                key = f"countdown.{count.then}"
                yield tr(key, name=self._name(count.seat), time=clock_time(count.seconds))

    def _status(self) -> Iterator[str]:
        room = self.view.room
        if self.view.queue:
            yield tr("match.still_searching")
        if self._may_hold and self.online.running:
            yield tr("match.holding") if self._holding else tr("match.hold_hint")
        parts = [tr("match.rated")] * self.online.start.rated
        if room and room.spectators:
            parts.append(tr("room.spectators", count=room.spectators))
        ping = tr("match.ping", milliseconds=math.ceil(1000 * (self.session.clock.ping or 0)))
        yield "  ·  ".join([*parts, ping])

    def _asides(self, seat: int) -> Iterator[str]:
        seated, room = self.online.start.occupants[seat], self.view.room
        if seat in self.online.status.filled:
            yield tr("match.filled")
        if not seated.key and room and room.kind is RoomKind.FILL_IN:
            yield tr("match.fill_in")
        since = self.stage.clock() - _CHAT_SECONDS
        said = [line.said for line in chat.audible(self) if line.at > since]
        yield from [chat.words(one) for one in said if one.speaker.id == seated.id][-1:]

    def _choices_after_the_match(self) -> list[_Choice]:
        room, me = self.view.room, self.view.me
        if self.farewell or not room:
            return [(tr("common.ok"), self.back)]
        choices: list[_Choice] = [
            (tr("results.room"), self.back),
            (tr("room.leave"), self._room.leave_room),
        ]
        if (
            (ready := self._room.ready_choice)
            and me
            and all(room.seats)
            and not self._terms_changed
        ):
            same = {one.id for one in self.online.start.occupants} == {
                one.id for one in room.seats if one
            }
            choices.insert(0, (tr("results.rematch"), ready[1]) if same and not me.ready else ready)
        return choices

    def _remarks(self) -> Iterator[str]:
        room, me, seat = self.view.room, self.view.me, self.online.seat
        if self.online.ratings and seat is not None:
            before, after = self.online.ratings[seat].before, self.online.ratings[seat].after
            yield tr("results.rating", rating=after, change=after - before)
        if self.farewell:
            yield sentence(self.farewell)
        elif self._terms_changed:
            yield tr("results.changed")
        elif room and me and me in room.line:
            yield tr("results.in_line", place=room.line.index(me) + 1)
        elif room and me and (other := next((one for one in room.seats if one != me), None)):
            name = occupant_name(other, room)
            if me.ready:
                yield tr("results.waiting", name=name)
            elif other.key and other.ready:
                yield tr("results.wanted", name=name)
            elif all(other.id != one.id for one in self.online.start.occupants):
                yield tr("results.next", name=name)
