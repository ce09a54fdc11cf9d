"""What weights are tuned for. Small searches are cheap, and what suits them suits large ones."""

from collections.abc import Callable, Mapping
from typing import Final, NamedTuple

from shared_engine import registry
from shared_engine.cpu.contests import (
    TRIAL_PRESET,
    entrant_with,
    play_trial,
    points_against,
)
from shared_engine.cpu.mind import mind_for
from shared_engine.cpu.weights import SHIPPED, Weights
from shared_engine.source import SourceFactory

_NODES: Final = 5_000
PRESETS: Final = ("standard", "tsu")


class Course(NamedTuple):
    objective: Callable[[Weights, int], float]
    """How well those weights do in the game of that number; more is better."""
    steps: Mapping[str, float]
    population: int
    games: int
    """For each candidate. A generation's candidates all play the same ones."""


def chain_length(weights: Weights, game: int) -> float:
    return play_trial(_entrant(weights), registry.presets()[TRIAL_PRESET], game).chain


def points(weights: Weights, game: int) -> float:
    """By turns under each preset, and against the shipped weights and a pure builder."""
    rival = _entrant(SHIPPED, fights=bool(game // 2 % 2))
    rules = registry.presets()[PRESETS[game // 4 % 2]]
    return points_against(_entrant(weights), rival, rules, game)


def _entrant(weights: Weights, *, fights: bool = True) -> SourceFactory:
    return entrant_with(mind_for(_NODES, weights)._replace(fights=fights))


BUILDING: Final = Course(
    chain_length,
    {
        "trigger_height": 0.08,
        "trigger_needs": 0.1,
        "trigger_room": 0.05,
        "spare_pops": 0.04,
        "bonds_left": 0.04,
        "threes_left": 0.05,
        "upright_bonds": 0.04,
        "level_bonds": 0.04,
        "threes": 0.04,
        "diagonals": 0.02,
        "sandwiches": 0.02,
        "wells": 0.06,
        "bumps": 0.05,
        "unevenness": 0.007,
        "high_edges": 0.025,
        "high_left": 0.02,
        "crowding": 0.06,
        "walled_off": 0.1,
        "power": 0.1,
        "full_at": 3.0,
        "certainty": 0.06,
        "reluctance": 1.0,
        "regret": 2.0,
    },
    population=64,
    games=4,
)
FIGHTING: Final = Course(
    points,
    {
        "garbage": 0.06,
        "split": 0.005,
        "waste": 0.08,
        "delay": 0.025,
        "doubt": 1.5,
        "holding": 2.5,
        "force": 0.2,
        "caution": 0.3,
        "overkill": 2.0,
        "harass": 0.8,
        "ripe_at": 6.0,
        "ripe_within": 6.0,
        "pressing": 0.4,
        "enough": 0.6,
        "hit": 0.3,
        "loss": 0.15,
        "wait": 0.1,
        "all_clear": 1.0,
        "threshold": 0.9,
    },
    population=64,
    games=4,
)
COURSES: Final = {"building": BUILDING, "fighting": FIGHTING}
