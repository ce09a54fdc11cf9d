"""CMA-ES over any of a CPU's weights. The same seed gives the same result with any `map`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from cmaes import CMA

from shared_engine.cpu.weights import Weights

Objective = Callable[[Weights, int], float]
"""How well those weights do in the game of that number; more is better."""
Mapper = Callable[[Callable[[Any], float], Sequence[Any]], Iterable[float]]


class Course(NamedTuple):
    objective: Objective
    steps: Mapping[str, float]
    """The weights to tune, each with about how far it may be from its best."""
    population: int
    games: int
    """For each candidate. A generation's candidates all play the same ones."""


class Generation(NamedTuple):
    fitness: float
    """Its candidates' mean."""
    centre: Weights
    """The best guess so far. Games are too noisy for the best candidate to be that."""


def evolve(start: Weights, course: Course, seed: int, map_: Mapper = map) -> Iterator[Generation]:
    """It goes on for as long as it is asked. Games are numbered from `seed` million."""
    names, steps = list(course.steps), np.array(list(course.steps.values()))
    origin = np.array([start.named()[name] for name in names])

    def weights_at(point: np.ndarray) -> Weights:
        return start.changed(dict(zip(names, origin + steps * point, strict=True)))

    optimiser = CMA(np.zeros(len(names)), 1.0, population_size=course.population, seed=seed)
    while True:
        first = 1_000_000 * seed + optimiser.generation * course.games
        points = [optimiser.ask() for _ in range(course.population)]
        games = partial(_mean_over, course.objective, range(first, first + course.games))
        fitnesses = list(map_(games, [weights_at(point) for point in points]))
        optimiser.tell(
            [(point, -fitness) for point, fitness in zip(points, fitnesses, strict=True)]
        )
        yield Generation(fmean(fitnesses), weights_at(optimiser.mean))


def _mean_over(objective: Objective, games: range, weights: Weights) -> float:
    return fmean(objective(weights, game) for game in games)
