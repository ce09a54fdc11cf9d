"""A client's direct lane, match after match. Datagrams and the time go in, and datagrams come out.

The lane only ever brings frames sooner. The relay carries them all as well, so nothing has to be
done when the lane is blocked or lost.
"""

from collections.abc import Callable

from shared_engine.errors import DecodeError
from shared_engine.net.direct.channel import MOST_FRAMES, Channel, Frames
from shared_engine.net.direct.consent import Consent, consents
from shared_engine.net.direct.endpoints import Datagram
from shared_engine.net.direct.meeting import Meeting, Surroundings
from shared_engine.net.direct.sealing import SECRET_BYTES, Agreement
from shared_engine.net.keys import Key
from shared_engine.net.lobby_view import LobbyView
from shared_engine.net.messages import AboutDirectLane, Introduction, LaneCall, Message
from shared_engine.net.rooms import RoomKind


class DirectLane:
    """While it is `wanted`, its driver keeps a UDP socket and says `here` where that is, reports
    each datagram to `receive`, and sends what `take_output` gives after every tick."""

    def __init__(
        self,
        view: LobbyView,
        key: Key,
        consent: Consent,
        random_bytes: Callable[[int], bytes],
        send: Callable[[Message], None],
    ) -> None:
        self.here: Surroundings | None = None
        self._view = view
        self._key = key
        self._consent = consent
        self._random_bytes = random_bytes
        self._send = send
        self._meeting: Meeting | None = None
        self._channel: Channel | None = None
        self._heard = Frames()

    @property
    def wanted(self) -> bool:
        return self._meeting is not None and self._is_allowed_in(self._meeting.call.match)

    def ping(self, now: float) -> float | None:
        """Seconds to the other player and back; None unless the lane is open."""
        return self._channel.ping(now) if self._channel and self.wanted else None

    def hang_up(self) -> None:
        """With no lobby, presses reach no log, and must not be shown to the other player."""
        self._meeting = self._channel = None

    def follow(self, message: AboutDirectLane, now: float) -> None:
        online, meeting = self._view.current, self._meeting
        if not online or online.seat is None or not self._is_allowed_in(message.match):
            return
        match message:
            case LaneCall() if not meeting or meeting.call != message:
                secret = self._random_bytes(SECRET_BYTES)
                agreement = Agreement(self._key, message.match, online.seat, secret)
                opponent = online.start.occupants[1 - online.seat].key
                self._meeting, self._channel = Meeting(message, agreement, opponent, now), None
            case Introduction() if meeting and self.here and self.wanted:
                self._channel = meeting.channel(self.here, message, now) or self._channel

    def receive(self, datagram: Datagram, now: float) -> None:
        online = self._view.current
        if not (online and self._meeting and self.here and self.wanted):
            return
        if offer := self._meeting.offer(self.here, datagram.data):
            self._send(offer)
            return
        try:
            frames = self._channel and self._channel.receive(datagram, now)
        except DecodeError:
            online.distrust_direct_lane()
            return
        if frames:
            self._heard = frames
            online.receive_early(frames.stream, frames.start, frames.buttons)

    def take_output(self, now: float) -> list[Datagram]:
        if not (self._meeting and self.here and self.wanted):
            return []
        if self._channel:
            return self._channel.send(self._unacknowledged(), now)
        return self._meeting.questions(self.here, now)

    def _is_allowed_in(self, match: str) -> bool:
        online, room = self._view.current, self._view.room
        if not (online and room and online.start.match == match and online.running):
            return False
        invite_only = room.kind is RoomKind.HOSTED and not online.start.options.public
        rated = online.start.rated
        return online.trusts_direct_lane and consents(
            self._consent, rated=rated, invite_only=invite_only
        )

    def _unacknowledged(self) -> Frames:
        online = self._view.current
        if not online or online.seat is None or not (in_play := online.undecided):
            return Frames()
        own, other = in_play.logs[online.seat], in_play.logs[1 - online.seat]
        acknowledged = self._heard.held if self._heard.stream == in_play.stream else 0
        start = max(min(acknowledged, len(own)), len(own) - MOST_FRAMES)
        return Frames(in_play.stream, start, bytes(own[start:]), len(other))
