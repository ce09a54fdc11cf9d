"""Tris, Blast and a mixed match online, in real windows."""

import time

import pytest

from shared_engine import Buttons, replay
from tests.support.landmarks import GUESTS_READY, in_a_match
from tests.support.programs import LOOPBACK, wait_for
from tests.support.screen import Screen

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("hosts", "guests"), [("tris", "tris"), ("blast", "blast"), ("tsu", "tris")]
)
def test_a_person_plays_a_cpu_online_with_the_keys_of_their_own_game(programs, hosts, guests):
    host, guest, name = Screen(programs, "host"), Screen(programs, "guest"), f"{hosts}-{guests}"
    room = "--rules", hosts, "--rules2", guests, "--first-to", 1
    hosting = host.ojama("host", "--host", LOOPBACK, "--port", 0, *room, "--cpu", "hard")
    guest.ojama("join", hosting.line(), "--name", "ぷりん")
    guest.await_focus_at(*GUESTS_READY)
    guest.photograph(f"{name}-room")
    guest.press("Return")
    wait_for(lambda: in_a_match(guest))
    guest.photograph(f"{name}-countdown")
    time.sleep(4)
    for arrow in ("Left", "Right") * 2:
        guest.press("x", arrow, arrow, arrow, "space")
        time.sleep(1.5)
    host.photograph(f"{name}-host")
    guest.photograph(f"{name}-guest")
    wait_for(lambda: guest.press("space") or len(programs.saved_matches()) == 2, 120)

    match, again = programs.saved_matches()
    replay.verify(match)
    assert (match, match.winner) == (again, 0)
    assert [seat.rules.game for seat in match.setup.seats] == [hosts.replace("tsu", "puyo"), guests]
    assert {Buttons.LEFT, Buttons.RIGHT, Buttons.CW, Buttons.DROP} <= set(match.rounds[0].logs[1])
