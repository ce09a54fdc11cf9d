"""One seeded match in a world where everything goes wrong a little."""

from collections import Counter
from functools import partial
from itertools import pairwise

from lobby_server.storage import match_rows, rating_rows
from shared_engine import Setup, replay
from shared_engine.codec import Codec
from shared_engine.net import attestation, messages
from shared_engine.net.rooms import OnDisconnect
from tests.support.datagrams import UdpWorld
from tests.support.network import Client, World
from tests.support.players import Chainer, Masher
from tests.support.puyo import PRESETS, rules_with

TICK = 0.05
LONGEST_OUTAGE = 7.0
"""Long enough for a take-over, and short enough that the lobby keeps the place."""
KINDS = Codec(messages.FromClient | messages.FromLobby)
NEVER_REPEATED = (
    messages.Hello | messages.Login | messages.Challenge | messages.Welcome | messages.Entry
)
REPEATED_LATE = messages.Inputs | messages.Checksum | messages.Relayed


class Simulation:
    new_world = World

    def __init__(self, seed):
        self.world = self.new_world(seed, tick=TICK)
        self.random = self.world.random
        self.seen = Counter()
        self._mended_at = {}

    def run(self):
        """Check how it ends, and return how often each mishap happened."""
        world, choice = self.world, self.random.choice
        world.disk.delay, world.worker.delay = choice([0, 0.3]), choice([0, 0.1])
        players = self._begin()
        match_id = players[0].current.start.match
        everyone, comes_at = list(players), world.now + self.random.uniform(0, 12)
        watch = messages.Watch(players[0].view.admitted.watch_code, match_id)
        while len(everyone) == 2 or not all(one.current and one.current.ended for one in everyone):
            assert world.now < 900, "the match never ends"
            if len(everyone) == 2 and world.now > comes_at:
                everyone.append(self._unreliable(Client(world, watch, **self._link())))
            for client in everyone:
                self._torment(client)
            if self.random.random() < 0.002:
                world.worker.die()
            world.step()
            assert [one.error for one in everyone] == [None] * len(everyone)
        self._check(match_id, everyone)
        return self.seen

    def _link(self):
        return {"round_trip": self.random.uniform(0, 0.7), "jitter": self.random.uniform(0, 0.1)}

    def _begin(self):
        world, choice = self.world, self.random.choice
        player = choice([Masher, Masher, Masher, Chainer])
        if self.random.random() < 0.2:
            world.config.first_to = 1
            players = world.start_rated(player=player, **self._link())
        else:
            rules = rules_with(choice(PRESETS), colours=3, points_per_garbage=10)
            room = {
                "on_disconnect": choice([*OnDisconnect, OnDisconnect.CPU]),
                "watch_delay": choice([0, 0, 5]),
            }
            host = world.host(
                Setup.versus(rules), choice([1, 1, 2]), room, player=player, **self._link()
            )
            players = host, world.join(host.code, player=player, **self._link())
            world.start(*players)
        return [self._unreliable(client) for client in players]

    def _unreliable(self, client):
        def tap_wires(client):
            client.up.tap, client.down.tap = self._repeater(), self._repeater()

        client.on_dial = tap_wires
        tap_wires(client)
        return client

    def _repeater(self):
        earlier = []

        def repeat_some(data):
            pieces = [data]
            if self.random.random() < 0.05:
                message = KINDS.decode(data)
                if not isinstance(message, NEVER_REPEATED):
                    pieces += [data, *earlier[-3:-2]]
                    self.seen["duplicates"] += len(pieces) - 1
                if isinstance(message, REPEATED_LATE):
                    earlier.append(data)
            return pieces

        return repeat_some

    def _torment(self, client):
        now = self.world.now
        if client in self._mended_at:
            at, mend = self._mended_at[client]
            if now >= at:
                del self._mended_at[client]
                mend()
        elif client.session.online and client.view.current and self.random.random() < TICK / 12:
            mishaps = ["freezes", "resets", "black holes", "crashes"]
            mishap = self.random.choice(mishaps if client.view.admitted.token else mishaps[:-1])
            self.seen[mishap] += 1
            mended_at = now + self.random.uniform(0, LONGEST_OUTAGE)
            self._mended_at[client] = mended_at, self._inflict(client, mishap)

    @staticmethod
    def _inflict(client, mishap):
        """Return what mends it."""
        if mishap == "crashes":
            client.crash()
            return client.restart
        if mishap == "freezes":
            client.frozen = True
            return lambda: setattr(client, "frozen", False)
        client.cut(noticed=mishap == "resets")
        client.unreachable = True
        return lambda: setattr(client, "unreachable", False)

    def _check(self, match_id, everyone):
        world = self.world
        stored = world.stored(match_id)
        replay.verify(stored)
        assert attestation.check_match(stored)
        assert world.desyncs == {}
        for client in everyone:
            assert client.current.match == stored
            if stored.rounds and client.current.latest.ticket.round == len(stored.rounds):
                assert client.round.checksum() == stored.results[-1].checksum
            assert {end.verdict for end in client.received(messages.MatchEnd)} == {stored.verdict}
        for key in stored.keys:
            total, _ = world.read(match_rows.history, match_rows.played_by(key), 0, 9)
            standing = world.read(rating_rows.standing, "standard", key)
            assert total == 1
            assert (standing.matches if standing else 0) == bool(everyone[0].current.ratings)
        assert world.cpus.free == world.config.max_fill_ins
        self.seen["take-overs"] += sum(len(record.cpu_seats) for record in stored.rounds)
        self.seen["hand-backs"] += sum(
            bool(before.filled) and not after.filled
            for before, after in pairwise(everyone[2].received(messages.MatchStatus))
        )
        self.seen["forfeits"] += stored.forfeited is not None
        self.seen["unfinished"] += not stored.over
        self.seen["rated"] += bool(everyone[0].current.ratings)
        self.seen["rounds"] += len(stored.rounds)


class DirectSimulation(Simulation):
    """The same, with a direct lane that is poor too."""

    new_world = partial(UdpWorld, round_trip=0.1, jitter=0.1, loss=0.2)

    def _link(self):
        return super()._link() | {"round_trip": self.random.uniform(0, 1.3), "direct": "unrated"}

    def _check(self, match_id, everyone):
        super()._check(match_id, everyone)
        for player in everyone[:2]:
            introductions = len(player.received(messages.Introduction))
            self.seen["lanes opened again"] += introductions > 1
            self.seen["lanes closed"] += not player.current.trusts_direct_lane


def simulate(seed, kind=Simulation):
    try:
        return kind(seed).run()
    except Exception as error:
        error.add_note(f"with seed {seed}")
        raise
