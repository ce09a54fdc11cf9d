"""One online match in real time, with no window."""

import time
from contextlib import closing
from typing import Final

from client.online.visit import Visit
from client.outcome import Outcome
from shared_engine.errors import OjamaError

_IDLE_SECONDS: Final = 0.01


def play_one_match(visit: Visit) -> Outcome:
    with closing(visit):
        while not visit.outcomes and not visit.error:
            now = time.perf_counter()
            time.sleep(max(0.0, min((visit.next_tick_at or now + 1) - now, _IDLE_SECONDS)))
            visit.update(time.perf_counter())
    if not (visit.session.matches and visit.session.matches[0].ended):
        raise OjamaError(visit.error)
    return visit.outcomes[0]
