"""A visit to a lobby: a session on a real connection, with each match's replay saved."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from client.online.connection import Arrived, Closed, Connection, Opened
from client.online.own_lobby import OwnLobby
from client.outcome import Outcome
from client.plans import HostPlan
from client.profile import Profile
from shared_engine.errors import OjamaError
from shared_engine.match import Player
from shared_engine.net.invite import Invite
from shared_engine.net.keys import fingerprint
from shared_engine.net.messages import JoinRoom, OpenRoom
from shared_engine.net.session import Session, SessionError
from shared_engine.source import SourceFactory


@dataclass(frozen=True)
class Visitor:
    profile: Profile
    player: Player
    new_source: SourceFactory

    def session(self, request: OpenRoom | JoinRoom, pinned: str = "") -> Session:
        return Session(self.profile.key(), self.player, request, self.new_source, pinned)


class Visit:
    """Call `update` every tick. When it fails, `error` says why, and the rest stays readable."""

    def __init__(
        self, visitor: Visitor, session: Session, lobby: str, own_lobby: OwnLobby | None = None
    ) -> None:
        self.session = session
        self.error = ""
        self.outcomes: list[Outcome] = []
        self.on_invite: Callable[[Invite], None] | None = None
        """Called once, when the room's invite is known."""
        self._visitor = visitor
        self._own_lobby = own_lobby
        self._shared_url = own_lobby.shared_url if own_lobby else lobby
        self._connection = Connection(lobby)
        self._cpu_is_ready = False

    @classmethod
    def host(cls, visitor: Visitor, plan: HostPlan) -> Self:
        session = visitor.session(OpenRoom(plan.options))
        if plan.server:
            return cls(visitor, session, plan.server)
        own_lobby = OwnLobby(visitor.profile.folder / "lobby", plan.address, plan.port)
        return cls(visitor, session, own_lobby.url, own_lobby)

    @classmethod
    def join(cls, visitor: Visitor, invite: Invite) -> Self:
        return cls(
            visitor, visitor.session(JoinRoom(invite.code), invite.fingerprint), invite.lobby
        )

    @property
    def invite(self) -> Invite | None:
        if not (room := self.session.room):
            return None
        return Invite(self._shared_url, room.code, fingerprint(self.session.lobby_key))

    @property
    def next_tick_at(self) -> float | None:
        current = self.session.current
        playing = current and not current.ended and not self.error
        return current.lockstep.ticker.next_at if playing and current and current.lockstep else None

    def update(self, now: float) -> None:
        if self.error:
            return
        try:
            self._receive()
            self.session.advance(now)
        except SessionError as error:
            self.error = str(error)
            self.close()
            return
        if self.on_invite and (invite := self.invite):
            self.on_invite(invite)
            self.on_invite = None
        if self._visitor.player.cpu and self.session.room and not self._cpu_is_ready:
            self._cpu_is_ready = True
            self.session.set_ready(True)
        for data in self.session.take_output():
            self._connection.send(data)
        self._save_matches(ended_only=True)

    def wait_for_room(self) -> None:
        """Raise unless the room is reached: a command's mistakes belong on the terminal."""
        while not self.session.room:
            if self.error:
                raise OjamaError(self.error)
            time.sleep(0.005)
            self.update(time.perf_counter())

    def close(self) -> None:
        self._save_matches(ended_only=False)
        self._connection.close()
        if self._own_lobby:
            self._own_lobby.release()
            self._own_lobby = None

    def _receive(self) -> None:
        for event in self._connection.poll():
            match event:
                case Opened(at):
                    self.session.start(at)
                case Arrived(data, at):
                    self.session.receive(data, at)
                case Closed(cause):
                    raise SessionError(cause)

    def _save_matches(self, *, ended_only: bool) -> None:
        for online in self.session.matches[len(self.outcomes) :]:
            if online.ended or not ended_only:
                online.break_off()
                profile = self._visitor.profile
                self.outcomes.append(Outcome.saved(online.match, profile, online.stalled_ticks))
