"""The engine's speed, and the size of inputs and replays: `python -m tests.benchmarks.engine`."""

import itertools
import statistics
import sys
import time

from shared_engine import Buttons, Round, Setup, load_rules, replay
from shared_engine.match import Match, Player
from tests.benchmarks.targets import Targets
from tests.support.network import World
from tests.support.players import Chainer, Masher, logs_of, play_out
from tests.support.puyo import PRESETS

ROUNDS = 20
RUNS = 9


def times_real_time(rounds):
    """Through the public API, a call a frame, with `Buttons`."""
    scripts = [
        [
            tuple(map(Buttons, frame))
            for frame in itertools.zip_longest(*logs_of(played), fillvalue=0)
        ]
        for played in rounds
    ]
    speeds = []
    for _ in range(RUNS):
        start = time.perf_counter()
        for played, script in zip(rounds, scripts, strict=True):
            round_ = Round(played.setup, played.seed)
            for first, second in script:
                round_.step(first, second)
            assert round_.result == played.result
        speeds.append(sum(map(len, scripts)) / 60 / (time.perf_counter() - start))
    return statistics.median(speeds)


def replay_bytes_a_minute(rounds):
    """Each round saved as a match of its own, which is the worst case."""
    size = 0
    for played in rounds:
        match = Match(played.setup, (Player("Left"), Player("Right")), 1)
        match.record(played)
        size += len(replay.dump(match))
    return size / sum(played.frame for played in rounds) * 3600


def bytes_sent_a_second():
    """Inputs, checksums and pings, from the countdown to the result."""
    world = World()
    host, guest = world.start_match(player=Chainer)
    host.up.history.clear()
    world.finish(host, guest)
    return sum(map(len, host.up.history)) / host.frame * 60


def main():
    targets = Targets()
    for preset in PRESETS:
        rounds = [play_out(Setup.versus(load_rules(preset)), seed) for seed in range(ROUNDS)]
        targets.at_least(f"{preset}: times real time", times_real_time(rounds), 2000)
        targets.under(f"{preset}: replay bytes a minute", replay_bytes_a_minute(rounds), 4000)
    mashed = [play_out(load_rules(), seed, Masher) for seed in range(ROUNDS)]
    targets.under("random presses: replay bytes a minute", replay_bytes_a_minute(mashed), 4000)
    targets.under("payload bytes a second", bytes_sent_a_second(), 500)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
