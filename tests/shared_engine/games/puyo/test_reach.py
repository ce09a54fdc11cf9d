"""Every placement that two other Tsu engines reach is reached here by real presses."""

import copy
import json
from collections import deque

from shared_engine import Buttons
from shared_engine.games.puyo.events import Locked
from shared_engine.games.puyo.pair import CHILD_OFFSETS
from tests.support import DATA
from tests.support.puyo import Table, stacks

PRESSES = [Buttons.LEFT, Buttons.RIGHT, Buttons.CW, Buttons.CCW]


def routes(heights):
    """The shortest taps to each column and rotation, found by playing the board."""
    start = Table(stacks(*heights), preset="tsu")
    found, seen, frontier = {}, set(), deque([(start, ())])
    while frontier:
        table, taps = frontier.popleft()
        x, _, rotation = table.pose
        found.setdefault((x, rotation), taps)
        for press in PRESSES:
            later = copy.copy(table)
            later.board = table.board.copy()
            if later.tap(press).board.pair is None:
                continue
            state = later.pose, later.pose == table.pose and press in PRESSES[2:]
            if state not in seen and later.pose[1] > 10:
                seen.add(state)
                frontier.append((later, (*taps, press)))
    return found


def test_every_reference_placement_is_reachable_under_tsu():
    vectors = [json.loads(line) for line in (DATA / "reach.jsonl").read_text().splitlines()]
    assert len(vectors) == 399
    missed = []
    for vector in vectors:
        known = routes(vector["heights"])
        for x, rotation in vector["reachable"]:
            if (x, rotation) not in known:
                missed.append((vector["heights"], x, rotation))
                continue
            table = Table(stacks(*vector["heights"]), preset="tsu")
            table.tap(*known[x, rotation]).lock()
            axis, child = table.events(Locked)[0].held
            assert (axis.x, (child.x - x, child.row - axis.row)) == (x, CHILD_OFFSETS[rotation])
    assert missed == []
