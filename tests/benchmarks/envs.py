"""The learning environments' speed on one core, through their public API, with random actions."""

import sys

import numpy as np

from shared_engine.learn import solo_env, solo_vector_env, versus_env
from tests.benchmarks.kernel import rate
from tests.benchmarks.targets import Targets

chance = np.random.default_rng(1)


def versus_steps(env, steps):
    env.reset(seed=1)
    for first, second in chance.integers(env.action_space("player_0").n, size=(steps, 2)):
        env.step({"player_0": first, "player_1": second})
        if not env.agents:
            env.reset()
    return steps


def solo_steps(env, steps):
    env.reset(seed=1)
    for action in chance.integers(env.action_space.n, size=steps):
        if env.step(action)[2]:
            env.reset()
    return steps


def batched_placements(env, placements):
    """A step on which a board starts again places nothing, and so does not count."""
    steps, restarts = placements // env.num_envs, 0
    env.reset(seed=1)
    for _ in range(steps):
        restarts += np.count_nonzero(env.step(chance.integers(22, size=env.num_envs))[2])
    return steps * env.num_envs - restarts


def main():
    targets = Targets()
    for name, new, steps in (("Versus", versus_env, versus_steps), ("Solo", solo_env, solo_steps)):
        frames = rate(lambda: steps(new("buttons"), 40_000))  # noqa: B023
        targets.at_least(f"{name}, buttons: frames a second", frames, 50_000)
        print(f"{name}, placements: {rate(lambda: steps(new(), 2_000)):,.0f} steps a second")  # noqa: B023
    for boards in (64, 256, 1024, 4096):
        env = solo_vector_env(boards)
        millions = rate(lambda: batched_placements(env, 2_000_000)) / 1e6  # noqa: B023
        label = f"{boards} boards: placements a second, millions"
        if boards < 1024:
            print(f"{label}: {millions:.2f}")
        else:
            targets.at_least(label, millions, 5)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
