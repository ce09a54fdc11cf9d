"""A room's matches as streams of messages: live for its members, and perhaps late for spectators.

Nobody is ever sent a board. Whoever comes late or comes back is told the match again in brief.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Final

from lobby_server.peer import Peer
from shared_engine.codec import encode
from shared_engine.match import Match
from shared_engine.net import messages
from shared_engine.net.messages import MatchStart, Message

_MATCHES_KEPT: Final = 2
"""One who is cut off as a match ends can still learn how it did, though the next has begun."""


class Recap:
    """As much of a match as a feed has told."""

    def __init__(self, start: MatchStart, match: Match) -> None:
        self.start = start
        self.end: messages.MatchEnd | None = None
        self._match = match
        self._earlier_rounds = 0
        self._sync: messages.Sync | None = None
        self._logs = (bytearray(), bytearray())
        self._round_end: messages.RoundEnd | None = None
        self._status = messages.MatchStatus()

    @property
    def match(self) -> Match:
        return self._match.after(self._earlier_rounds + bool(self._round_end))

    def note(self, message: Message) -> None:
        if type(message) is messages.Relayed:  # nearly all are
            self._logs[message.seat].extend(message.buttons)
            return
        match message:
            case messages.Sync():
                self._earlier_rounds += bool(self._round_end)
                self._sync, self._logs, self._round_end = message, (bytearray(), bytearray()), None
            case messages.MatchStatus():
                self._status = message
            case messages.RoundEnd():
                self._round_end = message
            case messages.MatchEnd():
                self.end = message

    def latest_round(self) -> messages.Sync | None:
        logs = bytes(self._logs[0]), bytes(self._logs[1])
        return self._sync and messages.Sync(self._sync.stream, self._sync.ticket, logs)

    def retell(self) -> Iterator[Message]:
        yield self.start
        for number, record in enumerate(self._match.rounds[: self._earlier_rounds], start=1):
            yield messages.PastRound(number, record)
        yield from filter(None, (self.latest_round(), self._round_end, self._status, self.end))


class Feed:
    def __init__(self, now: Callable[[], float]) -> None:
        self.delay = 0
        self.peers: set[Peer] = set()
        self._now = now
        self._waiting: deque[tuple[float, Recap | Message]] = deque()
        self._recaps: deque[Recap] = deque(maxlen=_MATCHES_KEPT)

    @property
    def latest(self) -> Recap | None:
        return self._recaps[-1] if self._recaps else None

    @property
    def drained(self) -> bool:
        return not self._waiting

    def add(self, peer: Peer, following: str | None = None) -> None:
        """A newcomer is told of a match in play; one who is `following` a match, of all since."""
        self.peers.add(peer)
        recaps = list(self._recaps)
        known = [recap.start.match for recap in recaps]
        for recap in recaps[known.index(following) if following in known else -1 :]:
            if following is not None or not recap.end:
                for message in recap.retell():
                    peer.send(message)

    def repeat_round(self, peer: Peer) -> None:
        if self.latest and (sync := self.latest.latest_round()):
            peer.send(sync)

    def publish(self, news: Recap | Message, author: Peer | None = None) -> None:
        if self.delay or self._waiting:
            self._waiting.append((self._now() + self.delay, news))
        else:
            self._tell(news, author)

    def tick(self) -> None:
        now = self._now()
        while self._waiting and self._waiting[0][0] <= now:
            self._tell(self._waiting.popleft()[1], None)

    def send(self, message: Message, author: Peer | None) -> None:
        data = encode(message)
        for peer in self.peers:
            if peer is not author:
                peer.link.send(data)

    def _tell(self, news: Recap | Message, author: Peer | None) -> None:
        if isinstance(news, Recap):
            self._recaps.append(news)
            news = news.start
        self._recaps[-1].note(news)
        self.send(news, author)


class Broadcast:
    def __init__(self, now: Callable[[], float]) -> None:
        self.players = Feed(now)
        self.spectators = Feed(now)
        self._is_shared = False

    def drop(self, peer: Peer) -> None:
        self.players.peers.discard(peer)
        self.spectators.peers.discard(peer)

    def begin(self, start: MatchStart, match: Match) -> None:
        """With no delay, the two feeds need only one recap between them."""
        self._is_shared = not self.spectators.delay and self.spectators.drained
        recap = Recap(start, match)
        self.players.publish(recap)
        self.spectators.publish(recap if self._is_shared else Recap(start, match))

    def publish(self, message: Message, author: Peer | None = None) -> None:
        """An `author` has no need of its own inputs."""
        self.players.publish(message, author)
        if self._is_shared:
            if self.spectators.peers:
                self.spectators.send(message, None)
        else:
            self.spectators.publish(message)
