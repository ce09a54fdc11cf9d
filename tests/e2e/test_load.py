"""The load generator itself."""

import os

import pytest

from tests.benchmarks.load.crowd import CORES
from tests.benchmarks.load.measure import measure
from tests.support.programs import needs_linux

pytestmark = [pytest.mark.slow, needs_linux]


@pytest.mark.parametrize("bare", [False, True])
def test_its_recordings_pass_the_referee_and_reach_everyone(programs, bare):
    try:
        tally = measure(programs, 3, 3, ramp=0, spectators=0 if bare else 2, bare=bare).tally
    finally:
        os.sched_setaffinity(0, CORES)
    assert tally.faults == []
    assert len(tally.delays) > 100
    assert bare or len(tally.spectator_delays) > 50
