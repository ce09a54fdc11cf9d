"""A lobby and its clients joined in memory, on a clock that the test turns."""

import random
from collections import deque

from lobby_server.lobby import Lobby
from lobby_server.services import Services
from shared_engine import Setup, load_rules
from shared_engine.codec import encode
from shared_engine.match import Player
from shared_engine.net import messages
from shared_engine.net.keys import Key
from shared_engine.net.session import Session, SessionError
from tests.support.players import Masher

TICK = 1 / 60
CLOSED = object()


class Wire:
    """One direction of a connection: in order, and late by a delay plus jitter."""

    def __init__(self, world, delay, jitter):
        self.delay = delay
        self.history = []
        self._world = world
        self._jitter = jitter
        self._flying = deque()

    def send(self, data):
        due = self._world.now + self.delay + self._world.random.uniform(0, self._jitter)
        self._flying.append((due, data))
        if data is not CLOSED:
            self.history.append(data)

    def close(self):
        self.send(CLOSED)

    def arrivals(self):
        while self._flying and self._flying[0][0] <= self._world.now:
            yield self._flying.popleft()[1]


class Client:
    """`round_trip` and `jitter` are as two such clients would measure them between each other."""

    def __init__(
        self,
        world,
        request,
        *,
        player=Masher,
        round_trip=0.0,
        jitter=0.0,
        key=None,
        pinned="",
        rate=1,
    ):
        self.world = world
        self.error = None
        self.frozen = False
        self.up = Wire(world, round_trip / 4, jitter / 2)
        self.down = Wire(world, round_trip / 4, jitter / 2)
        self._epoch = world.random.uniform(0, 1e5)
        self._rate = rate
        name = Player(f"Player {len(world.clients) + 1}")
        self.session = Session(
            key or Key(), name, request, lambda seed, seat: player(seed + seat), pinned
        )
        self.peer = world.lobby.connect(self.down)
        self.session.start(self.now)
        world.clients.append(self)

    @property
    def now(self):
        """Each machine's clock has its own zero, and may have its own rate."""
        return self._epoch + self.world.now * self._rate

    @property
    def current(self):
        return self.session.current

    @property
    def round(self):
        return self.current.lockstep.round if self.current and self.current.lockstep else None

    @property
    def frame(self):
        return self.round.lanes[self.current.seat].frame if self.round else 0

    def received(self, kind):
        decoded = map(messages.decode_from_lobby, self.down.history)
        return [message for message in decoded if isinstance(message, kind)]

    def sent(self, kind):
        decoded = map(messages.decode_from_client, self.up.history)
        return [message for message in decoded if isinstance(message, kind)]

    def inject(self, message):
        self.up.send(message if isinstance(message, bytes) else encode(message))

    def quit(self):
        self.frozen = True
        self.up.close()

    def step(self):
        for data in self.up.arrivals():
            if data is CLOSED:
                self.world.lobby.disconnect(self.peer)
            else:
                self.world.lobby.receive(self.peer, data)
        if self.frozen or self.error:
            return
        try:
            for data in self.down.arrivals():
                if data is not CLOSED:
                    self.session.receive(data, self.now)
            self.session.advance(self.now)
        except SessionError as error:
            self.error = str(error)
            self.up.close()
        for data in self.session.take_output():
            self.up.send(data)


class World:
    def __init__(self, seed=0):
        self.now = 0.0
        self.random = random.Random(seed)
        self.clients = []
        self.desyncs = {}
        self.key = Key()
        self.lobby = Lobby(
            Services(self.key, lambda: self.now, self.desyncs.__setitem__, self.random.randrange)
        )

    def step(self):
        self.now += TICK
        for client in self.clients:
            client.step()
        self.lobby.tick()

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.step()

    def run_until(self, condition, seconds=1200):
        deadline = self.now + seconds
        while not condition():
            assert self.now < deadline, [client.error for client in self.clients]
            self.step()

    def host(self, rules=None, first_to=1, **options):
        setup = rules if isinstance(rules, Setup) else Setup.versus(rules or load_rules())
        client = Client(self, messages.OpenRoom(messages.RoomOptions(setup, first_to)), **options)
        self.run_until(lambda: client.session.room or client.error)
        return client

    def join(self, code, **options):
        client = Client(self, messages.JoinRoom(code), **options)
        self.run_until(lambda: client.session.room or client.error)
        return client

    def start_match(self, rules=None, first_to=1, **options):
        """Two clients whose first round is counting down."""
        host = self.host(rules, first_to, **options)
        guest = self.join(host.session.room.code, **options)
        self.start(host, guest)
        return host, guest

    def start(self, *clients):
        played = [len(client.session.matches) for client in clients]
        for client in clients:
            client.session.set_ready(True)
        self.run_until(
            lambda: all(
                len(client.session.matches) > before and client.round
                for client, before in zip(clients, played, strict=True)
            )
        )

    def live_match(self, client):
        return self.lobby.rooms[client.session.room.code].live

    def finish(self, *clients):
        """Play to the end of the match; return the referee's record, which all must share."""
        live = self.live_match(clients[0])
        self.run_until(lambda: all(client.current.ended for client in clients))
        for client in clients:
            assert client.error is None
            assert client.current.match == live.match
        return live.match
