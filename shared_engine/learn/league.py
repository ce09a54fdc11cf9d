"""Self-play: each generation's candidates meet each other and past champions.

It only says which games to play and takes their scores, so the same plan gives the same champions
whoever plays them, in whatever order.
"""

from collections.abc import Callable, Generator, Sequence
from statistics import fmean
from typing import Annotated, Any, Final, NamedTuple, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from shared_engine.board import Rules
from shared_engine.cpu.contests import Bout, Drill, Played, Trial
from shared_engine.cpu.mind import FEWEST_NODES, MOST_NODES, Mind, mind_for
from shared_engine.cpu.weights import SHIPPED, Weights
from shared_engine.learn.evolution import Evolution, Point
from shared_engine.learn.steps import BUILDING, FIGHTING
from shared_engine.rng import SEED_LIMIT, Stream

USUAL_PRESETS: Final = ("standard", "tsu")
"""Games are played under these by turns, unless a run names its rules."""

_STEPS: Final = BUILDING | FIGHTING
_STEPS_FROM_RANDOM: Final = {"trigger_links": 0.25, **_STEPS}
"""A player keeps its unit. A beginner has to learn even that links are good."""
_NEUTRAL: Final = dict.fromkeys(_STEPS_FROM_RANDOM, 0.0) | {
    "full_at": 60,
    "ripe_at": 40,
    "ripe_within": 20,
}
"""No taste for or against anything. The exceptions count puyos."""
_RANDOM_WITHIN: Final = 4
"""Steps either way."""
_SPREAD_FROM_RANDOM: Final = 2.0
_DRILLED_FROM_RANDOM: Final = 20
"""By then they build, and more drills would only drown what the rounds have to teach."""
_MOST_NODES_WHILE_DRILLED: Final = 1_000
"""Enough to learn building by. It takes more for the better fighter to win reliably."""
_RATING_SEEDS: Final = 8
_MERIT_A_LINK: Final = 0.3
_ENOUGH_LINKS: Final = 10
_SIGNS: Final = {
    **dict.fromkeys(("crowding", "walled_off", "garbage", "waste"), -1),
    **dict.fromkeys(("reluctance", "doubt", "regret"), 1),
    **dict.fromkeys(("caution", "overkill", "hit", "loss", "wait", "threshold"), 1),
}
"""Weights that make no sense with the other sign: a negative `threshold` attacks at a loss."""
_MERIT_A_WRONG_STEP: Final = -0.1

_Outcome = TypeVar("_Outcome")
Asking = Generator[Sequence[Bout | Drill], list[Any], _Outcome]
"""It yields games to play, and is sent a `Played` for each bout and a `Trial` for each drill."""


class _Schedule(NamedTuple):
    """A candidate's games against its own generation, against the past, and alone."""

    peers: int
    rivals: list[Callable[[Stream], Weights]]
    """Each picks a player of the past, whom every candidate meets."""
    drills: int
    nodes: int


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """All that decides a run's champions."""

    seed: int
    origin: str
    """What the start was called."""
    start: dict[str, float]
    steps: dict[str, Annotated[float, Meta(gt=0)]]
    population: Annotated[int, Meta(ge=4)]
    nodes: Annotated[int, Meta(ge=FEWEST_NODES, le=MOST_NODES)]
    rules: Annotated[tuple[Rules, ...], Meta(min_length=1)]
    budget: tuple[int, int, int]
    """The nodes, futures and horizon of the players that come of it."""
    drilled: int = 0
    """The generations that also play alone, as beginners settle into firing whatever they can."""


class Generation(Struct, frozen=True):
    points: list[Point]
    merits: list[float]
    trials: list[tuple[int, float]]
    """Its champion's rounds: the earlier champion that it met, and the points that it won."""


def new_plan(
    origin: str, start: Mind | None, seed: int, population: int, nodes: int, rules: Sequence[Rules]
) -> Plan:
    """With no `start`, the weights are random, and the players search as they did in training."""
    mind = start or mind_for(nodes, _random_weights(Stream(seed, "start")))
    budget = mind.nodes, mind.futures, mind.horizon
    plan = Plan(seed, origin, mind.weights.named(), _STEPS, population, nodes, tuple(rules), budget)
    if start:
        return plan
    steps = {name: _SPREAD_FROM_RANDOM * step for name, step in _STEPS_FROM_RANDOM.items()}
    return replace(plan, steps=steps, drilled=_DRILLED_FROM_RANDOM)


def _random_weights(chance: Stream) -> Weights:
    """The worth of a link stays at 0, as a population that begins by shunning links goes on so."""
    random = {
        name: _NEUTRAL[name] + step * _RANDOM_WITHIN * (chance.below(2001) / 1000 - 1)
        for name, step in _STEPS.items()
    }
    return SHIPPED.changed(_NEUTRAL | random)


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
    def games_a_generation(self) -> int:
        size, (peers, rivals, drills, _) = self.plan.population, self._schedule
        return size // 2 * peers + (len(rivals) + drills) * size + 2 * _RATING_SEEDS

    @property
    def _schedule(self) -> _Schedule:
        champions = [self._latest_champion, self._any_champion]
        if len(self.generations) < self.plan.drilled:
            nodes = min(self.plan.nodes, _MOST_NODES_WHILE_DRILLED)
            return _Schedule(peers=2, rivals=champions, drills=4, nodes=nodes)
        wilder = self._past_best if self.generations else self._latest_champion
        return _Schedule(peers=2, rivals=[*champions, wilder], drills=0, nodes=self.plan.nodes)

    def player(self, weights: Weights) -> Mind:
        return Mind(*self.plan.budget, weights=weights)

    def best_of(self, generation: Generation) -> Weights:
        best = max(range(len(generation.merits)), key=generation.merits.__getitem__)
        return self._evolution.weights_at(generation.points[best])

    def play_generation(self) -> Asking[None]:
        chance = Stream(self.plan.seed, f"generation {len(self.generations)}")
        points = self._evolution.ask()
        candidates = list(map(self._evolution.weights_at, points))
        fought = yield from self._judge(candidates, chance)
        merits = [won + self._for_signs(one) for won, one in zip(fought, candidates, strict=True)]
        if self._schedule.drills:
            links = yield from self._drill(candidates, chance)
            merits = [one + _MERIT_A_LINK * built for one, built in zip(merits, links, strict=True)]
        self._evolution.tell(points, merits)
        trials = yield from self._try_out(self._evolution.best_guess, chance)
        self._crown(Generation(points, merits, trials))

    def _crown(self, generation: Generation) -> None:
        self.generations.append(generation)
        self.champions.append(self._evolution.best_guess)

    def _judge(self, candidates: list[Weights], chance: Stream) -> Asking[list[float]]:
        """All meet the same rivals on the same pairs, so that less is left to luck."""
        size, latest = len(candidates), len(self.champions) - 1
        field = [*candidates, *(pick(chance) for pick in self._schedule.rivals)]
        heats = [[(one, rival) for one in range(size)] for rival in range(size, len(field))]
        for _ in range(self._schedule.peers):
            order = chance.shuffled(range(size))
            heats.append(list(zip(order[::2], order[1::2], strict=False)))
        seeds = [chance.below(SEED_LIMIT) for _ in heats]
        played: list[Played] = yield [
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

    def _for_signs(self, weights: Weights) -> float:
        """Far on the wrong side all candidates play alike, so no game would lead them back."""
        values, steps = weights.named(), self.plan.steps
        wrong = (-_SIGNS.get(name, 0) * values[name] / step for name, step in steps.items())
        return _MERIT_A_WRONG_STEP * sum(max(0.0, distance) for distance in wrong)

    def _latest_champion(self, _: Stream, /) -> Weights:
        return self.champions[-1]

    def _any_champion(self, chance: Stream, /) -> Weights:
        return self.champions[chance.below(len(self.champions))]

    def _past_best(self, chance: Stream, /) -> Weights:
        """The best of a generation, likelier an early one.

        Champions come to resemble each other, and would forget how to beat a wilder style.
        """
        past = self.generations
        return self.best_of(past[chance.below(chance.below(len(past)) + 1)])

    def _drill(self, candidates: list[Weights], chance: Stream) -> Asking[list[float]]:
        """The mean of the links that each builds, on the same pairs."""
        plan, count, nodes = self.plan, self._schedule.drills, self._schedule.nodes
        seeds = [chance.below(SEED_LIMIT) for _ in range(count)]
        trials: list[Trial] = yield [
            Drill(mind_for(nodes, weights), plan.rules[number % len(plan.rules)], seed)
            for weights in candidates
            for number, seed in enumerate(seeds)
        ]
        links = [min(trial.chain, _ENOUGH_LINKS) for trial in trials]
        return [fmean(links[first : first + count]) for first in range(0, len(links), count)]

    def _try_out(self, champion: Weights, chance: Stream) -> Asking[list[tuple[int, float]]]:
        """Against earlier champions, for its rating. Each seed is played from both seats."""
        rivals = [chance.below(len(self.champions)) for _ in range(_RATING_SEEDS)]
        bouts = []
        for number, rival in enumerate(rivals):
            seed, other = chance.below(SEED_LIMIT), self.champions[rival]
            bouts.append(self._bout(champion, other, seed, number))
            bouts.append(self._bout(other, champion, seed, number))
        played: list[Played] = yield bouts
        return [
            (rivals[index // 2], 1 - one.points if index % 2 else one.points)
            for index, one in enumerate(played)
        ]

    def _bout(self, first: Weights, second: Weights, seed: int, number: int) -> Bout:
        nodes, rules = self._schedule.nodes, self.plan.rules
        minds = mind_for(nodes, first), mind_for(nodes, second)
        return Bout(minds, rules[number % len(rules)], seed)
