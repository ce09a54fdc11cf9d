"""Tunes the shipped weights on every core: `python -m tests.benchmarks.tune COURSE GENERATIONS`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

from rich.progress import track

from shared_engine.cpu.weights import SHIPPED, SHIPPED_FILE
from shared_engine.learn.courses import COURSES
from shared_engine.learn.evolution import evolve


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", choices=COURSES)
    parser.add_argument("generations", type=int)
    parser.add_argument("--seed", type=int, default=1, help="1 or more: lower games are for tests")
    parser.add_argument("--save", type=Path, default=SHIPPED_FILE)
    asked = parser.parse_args()
    course = COURSES[asked.course]
    course.objective(SHIPPED, 0)  # compiles once, for all the workers
    with ProcessPoolExecutor() as pool:
        generations = islice(evolve(SHIPPED, course, asked.seed, pool.map), asked.generations)
        for generation in track(generations, asked.course, asked.generations):
            print(f"{generation.fitness:.3f}", flush=True)
            asked.save.write_text(generation.centre.text(), encoding="utf-8")


if __name__ == "__main__":
    main()
