"""Real windows, real key presses. Set OJAMA_SCREENSHOTS to a folder to keep the pictures."""

import sys
import time

import pytest

from client.drawing.match_view import WELLS
from client.drawing.style import INK, SEAT_COLOURS
from shared_engine import Buttons, replay
from tests.support.programs import LOOPBACK, wait_for
from tests.support.screen import Screen

pytestmark = pytest.mark.slow

TITLE_PLAY = (480, 388)
ROOM_READY = (480, 548)
RESULTS_FIRST = (480, 458)


def in_a_match(screen):
    well = WELLS[0]
    return screen.shows(well.left - 7, well.centery, SEAT_COLOURS[0]) and screen.shows(
        well.left - 2, well.centery, INK
    )


def saved_matches(programs):
    paths = sorted((programs.folder / "home" / "replays").glob("*.ojr"))
    return [replay.load(path.read_bytes()) for path in paths]


def play_until_results(loser, winner, name):
    """The winner spreads a few pairs about; the loser piles them up in the middle."""
    for screen in (loser, winner):
        wait_for(lambda screen=screen: in_a_match(screen), what="the match")
    time.sleep(3.2)
    loser.hold("s")
    for keys in (["a", "a", "l"], ["Right", "Right", "k"], ["d", "d", "d"]):
        winner.press(*keys)
        winner.hold("Down")
        time.sleep(0.6)
        winner.release("Down")
        time.sleep(0.4)
    winner.photograph(f"{name}-match")
    for screen in (loser, winner):
        screen.await_focus_at(*RESULTS_FIRST, seconds=120)
    loser.release("s")
    winner.photograph(f"{name}-results")


def test_from_the_title_screen_through_an_online_match_and_its_rematch(programs):
    host, guest = Screen(programs, "host"), Screen(programs, "guest")
    games = host.ojama(), guest.ojama()
    host.await_focus_at(*TITLE_PLAY)
    host.photograph("title")

    host.press("Down", "Return")
    host.press("Up", "Return", "Down", "Return")  # this computer only
    host.press("Up", "Right", "Left")  # first to 1
    host.photograph("host")
    host.press("Down", "Down", "Return")
    host.await_focus_at(*ROOM_READY)
    host.press("Up", "Return", "Down")  # copy the invite
    invite = host.clipboard()
    assert invite.startswith(f"http://{LOOPBACK}:")

    guest.set_clipboard(f"join me: {invite}\n")
    guest.press("Down", "Down", "Return", "ctrl+v")
    guest.photograph("join")
    guest.press("Return")
    guest.await_focus_at(*ROOM_READY)
    guest.press("Return")
    time.sleep(0.3)
    host.photograph("room")
    host.press("Return")
    play_until_results(guest, host, "first")

    guest.press("Return")
    time.sleep(0.3)
    host.photograph("rematch-offered")
    host.press("Return")
    play_until_results(host, guest, "second")

    for screen, game in zip((guest, host), games[::-1], strict=True):
        screen.press("Up", "Return")  # the title screen
        screen.await_focus_at(*TITLE_PLAY)
        screen.press("Up", "Return")  # quit
        game.finish(30)
        assert (game.process.returncode, game.stderr) == (0, "")

    first, first_again, second, second_again = saved_matches(programs)
    assert (first, second) == (first_again, second_again)
    for match, mover in ((first, 0), (second, 1)):
        replay.verify(match)
        assert match.over
        assert {Buttons.LEFT, Buttons.RIGHT, Buttons.CW, Buttons.CCW} <= set(
            match.rounds[0].logs[mover]
        )
        assert set(match.rounds[0].logs[1 - mover]) == {Buttons.NONE, Buttons.DOWN}


def test_the_host_command_prints_its_invite_and_join_opens_the_room(programs):
    host, guest = Screen(programs, "host"), Screen(programs, "guest")
    hosting = host.ojama(
        "host", "--host", LOOPBACK, "--port", 0, "--cpu", "useless", "--name", "ぷりん"
    )
    guest.ojama("join", hosting.line(), "--name", "<b>Mika</b>")
    guest.await_focus_at(*ROOM_READY)
    guest.press("Return")
    wait_for(lambda: in_a_match(host))
    time.sleep(5)
    guest.press("Escape", "Down", "Return")  # give up and leave
    host.await_focus_at(*RESULTS_FIRST)
    host.photograph("opponent-left")
    assert saved_matches(programs)[-1].forfeited == 1


def test_keys_follow_their_place_and_are_labelled_for_the_layout(programs):
    screen = Screen(programs, "azerty")
    screen.run("setxkbmap", "fr")
    labels = (
        "import pygame, client.input.key_labels as k; pygame.display.init(); print(k.key_label(4))"
    )
    assert programs.start(sys.executable, "-c", labels, **screen.variables).finish()[-1] == "Q"
    screen.ojama("play")
    time.sleep(3.5)
    screen.press("q", "Escape", "Up", "Return")
    (match,) = wait_for(lambda: saved_matches(programs))
    assert Buttons.LEFT in match.rounds[0].logs[0]
