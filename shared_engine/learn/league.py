"""Self-play: each generation's candidates meet each other and past champions.

It only says which rounds to play and takes their scores, so the same plan gives the same champions
whoever plays them, in whatever order.
"""

from collections.abc import Generator, Sequence
from statistics import fmean
from typing import Annotated, Final

from msgspec import Meta, Struct

from shared_engine.board import Rules
from shared_engine.cpu.contests import Bout, Played
from shared_engine.cpu.mind import FEWEST_NODES, MOST_NODES, Mind, mind_for
from shared_engine.cpu.weights import SHIPPED, Weights
from shared_engine.learn.courses import BUILDING, FIGHTING
from shared_engine.learn.evolution import Evolution, Point
from shared_engine.rng import SEED_LIMIT, Stream

_STEPS: Final = {**BUILDING.steps, **FIGHTING.steps}
_NEUTRAL: Final = dict.fromkeys(_STEPS, 0.0) | {"full_at": 60, "ripe_at": 40, "ripe_within": 20}
"""No taste for or against anything. The exceptions count puyos."""
_RANDOM_WITHIN: Final = 4
"""Steps either way."""
_SPREAD_FROM_RANDOM: Final = 2.0
_ROUNDS_WITH_PEERS: Final = 4
_RATING_SEEDS: Final = 8


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """All that decides a run's champions."""

    seed: int
    origin: str
    """What the start was called."""
    start: dict[str, float]
    steps: dict[str, float]
    population: Annotated[int, Meta(ge=4)]
    nodes: Annotated[int, Meta(ge=FEWEST_NODES, le=MOST_NODES)]
    rules: Annotated[tuple[Rules, ...], Meta(min_length=1)]
    budget: tuple[int, int, int]
    """The nodes, futures and horizon of the players that come of it."""


class Generation(Struct, frozen=True):
    points: list[Point]
    merits: list[float]
    trials: list[tuple[int, float]]
    """Its champion's rounds: the earlier champion that it met, and the points that it won."""


def new_plan(
    origin: str, start: Mind | None, seed: int, population: int, nodes: int, rules: Sequence[Rules]
) -> Plan:
    """With no `start`, the weights are random, and the players search as they did in training."""
    chance = Stream(seed, "start")
    random = {
        name: _NEUTRAL[name] + step * _RANDOM_WITHIN * (chance.below(2001) / 1000 - 1)
        for name, step in _STEPS.items()
    }
    spread = 1.0 if start else _SPREAD_FROM_RANDOM
    steps = {name: spread * step for name, step in _STEPS.items()}
    mind = start or mind_for(nodes, SHIPPED.changed(random))
    budget = mind.nodes, mind.futures, mind.horizon
    return Plan(seed, origin, mind.weights.named(), steps, population, nodes, tuple(rules), budget)


class League:
    def __init__(self, plan: Plan, past: Sequence[Generation] = ()) -> None:
        self.plan = plan
        self.generations: list[Generation] = []
        start = SHIPPED.changed(plan.start)
        self._evolution = Evolution(start, plan.steps, plan.population, plan.seed)
        self.champions = [self._evolution.best_guess]
        """Where it started, and then each generation's."""
        for generation in past:
            self._evolution.tell(generation.points, generation.merits)
            self._crown(generation)

    @property
    def bouts_a_generation(self) -> int:
        size = self.plan.population
        return size // 2 * _ROUNDS_WITH_PEERS + 2 * size + 2 * _RATING_SEEDS

    def player(self, weights: Weights) -> Mind:
        return Mind(*self.plan.budget, weights=weights)

    def best_of(self, generation: Generation) -> Weights:
        best = max(range(len(generation.merits)), key=generation.merits.__getitem__)
        return self._evolution.weights_at(generation.points[best])

    def play_generation(self) -> Generator[list[Bout], list[Played], None]:
        """Yield the rounds to play, twice, and be sent how each went."""
        chance = Stream(self.plan.seed, f"generation {len(self.generations)}")
        points = self._evolution.ask()
        merits = yield from self._judge(list(map(self._evolution.weights_at, points)), chance)
        self._evolution.tell(points, merits)
        trials = yield from self._try_out(self._evolution.best_guess, chance)
        self._crown(Generation(points, merits, trials))

    def _crown(self, generation: Generation) -> None:
        self.generations.append(generation)
        self.champions.append(self._evolution.best_guess)

    def _judge(
        self, candidates: list[Weights], chance: Stream
    ) -> Generator[list[Bout], list[Played], list[float]]:
        """All meet the same two champions on the same pairs, so that less is left to luck."""
        size, latest = len(candidates), len(self.champions) - 1
        field = [*candidates, self.champions[latest], self.champions[chance.below(latest + 1)]]
        heats = [[(candidate, size + rival) for candidate in range(size)] for rival in (0, 1)]
        for _ in range(_ROUNDS_WITH_PEERS):
            order = chance.shuffled(range(size))
            heats.append(list(zip(order[::2], order[1::2], strict=False)))
        seeds = [chance.below(SEED_LIMIT) for _ in heats]
        played = yield [
            self._bout(field[first], field[second], seed, number + latest)
            for number, (heat, seed) in enumerate(zip(heats, seeds, strict=True))
            for first, second in heat
        ]
        earned: list[list[float]] = [[] for _ in field]
        pairings = (pairing for heat in heats for pairing in heat)
        for (first, second), one in zip(pairings, played, strict=True):
            # Who sent more garbage says by how much, which a win alone does not.
            merit = (one.points + one.share_of_garbage) / 2
            earned[first].append(merit)
            earned[second].append(1 - merit)
        return [fmean(merits) for merits in earned[:size]]

    def _try_out(
        self, champion: Weights, chance: Stream
    ) -> Generator[list[Bout], list[Played], list[tuple[int, float]]]:
        """Against earlier champions, for its rating. Each seed is played from both seats."""
        rivals = [chance.below(len(self.champions)) for _ in range(_RATING_SEEDS)]
        bouts = []
        for number, rival in enumerate(rivals):
            seed, other = chance.below(SEED_LIMIT), self.champions[rival]
            bouts.append(self._bout(champion, other, seed, number))
            bouts.append(self._bout(other, champion, seed, number))
        played = yield bouts
        return [
            (rivals[index // 2], 1 - one.points if index % 2 else one.points)
            for index, one in enumerate(played)
        ]

    def _bout(self, first: Weights, second: Weights, seed: int, number: int) -> Bout:
        nodes, rules = self.plan.nodes, self.plan.rules
        minds = mind_for(nodes, first), mind_for(nodes, second)
        return Bout(minds, rules[number % len(rules)], seed)
