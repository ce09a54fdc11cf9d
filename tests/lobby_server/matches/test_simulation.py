"""Whole matches over links with delays, cuts, freezes, crashes, duplicates and take-overs.

Each must end with every player and spectator on the referee's checksum, and with one result.
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.support.simulation import DirectSimulation, simulate

MISHAPS = ("freezes", "resets", "black holes", "crashes", "duplicates", "take-overs", "hand-backs")


def test_thirty_matches():
    seen = sum(map(simulate, range(30)), Counter())
    assert all(seen[mishap] for mishap in MISHAPS), seen


@pytest.mark.slow
@pytest.mark.heavy
def test_forty_matches_with_a_direct_lane():
    seen = sum((simulate(seed, DirectSimulation) for seed in range(40)), Counter())
    assert all(seen[mishap] for mishap in ("lanes opened again", "lanes closed")), seen


@pytest.mark.slow
@pytest.mark.heavy
def test_a_thousand_matches():
    with ProcessPoolExecutor() as pool:
        seen = sum(pool.map(simulate, range(1000), chunksize=20), Counter())
    print(dict(seen))
    assert all(seen[mishap] > 100 for mishap in MISHAPS), seen
