"""`ojama join --headless`, with a player who notes whether each press moved its pair at once."""

import json
import sys

from client.online.headless import play_one_match
from client.online.visit import Visit, Visitor
from client.profile import Profile
from shared_engine.controller import LEFT, RIGHT
from shared_engine.cpu.levels import cpu_factory
from shared_engine.match import Player
from shared_engine.net.invite import parse_invite
from shared_engine.net.lockstep import Lockstep

STEPS = {LEFT: -1, RIGHT: 1}
on_time = []


class Watched:
    def __init__(self, cpu):
        self._cpu = cpu
        self.expected = None

    def press(self, round_, seat):
        buttons = self._cpu.press(round_, seat)
        pair = round_.lanes[seat].board.pair
        if buttons in STEPS:
            self.expected = pair, pair.x + STEPS[buttons]
        return buttons


def tick_and_look(lockstep, source, tick=Lockstep._tick):
    source.expected = None
    tick(lockstep, source)
    if source.expected:
        pair, x = source.expected
        on_time.append(pair.x == x)


if __name__ == "__main__":
    Lockstep._tick = tick_and_look
    useless = cpu_factory("useless")
    visitor = Visitor(Profile.default(), Player(cpu="useless"), lambda *at: Watched(useless(*at)))
    outcome = play_one_match(Visit.join(visitor, parse_invite(sys.argv[1])))
    print(json.dumps(json.loads(outcome.json()) | {"on_time": on_time}))
