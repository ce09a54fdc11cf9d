from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from shared_engine.cpu.weights import SHIPPED, SHIPPED_FILE, Weights
from shared_engine.learn.courses import COURSES
from shared_engine.learn.evolution import Course, evolve


def closeness(weights, game):
    return -abs(weights.taste.wells - 1) - abs(weights.tactics.hit + 2) + game % 3


def last_of(generations, course, **options):
    return list(islice(evolve(SHIPPED, course, 1, **options), generations))[-1]


def test_it_finds_the_best_of_the_named_weights_whoever_does_the_work():
    course = Course(closeness, {"wells": 0.5, "hit": 0.5}, population=12, games=2)
    centre = last_of(40, course).centre
    assert (centre.taste.wells, centre.tactics.hit) == pytest.approx((1, -2), abs=0.01)
    assert centre.changed({"wells": SHIPPED.taste.wells, "hit": SHIPPED.tactics.hit}) == SHIPPED
    with ThreadPoolExecutor(2) as pool:
        assert last_of(40, course, map_=pool.map).centre == centre


@pytest.mark.parametrize("name", COURSES)
def test_a_course_plays_real_games(name):
    generation = last_of(1, COURSES[name]._replace(population=4, games=1))
    assert generation.fitness > 0
    assert generation.centre != SHIPPED


def test_the_shipped_file_is_as_tuning_writes_it():
    assert SHIPPED.text() == SHIPPED_FILE.read_text()
    assert Weights.parse(SHIPPED.text()) == SHIPPED
