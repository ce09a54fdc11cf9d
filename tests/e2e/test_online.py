"""Whole matches in real time, among real processes."""

import re
import sys
from pathlib import Path

import pytest

from tests.support.programs import LOOPBACK, free_port, is_listening, wait_for
from tests.support.remote_match import HEADLESS, play_through_proxy

pytestmark = pytest.mark.slow
PROBE = [sys.executable, Path(__file__).with_name("probe.py")]


def assert_agreement(programs, host, guest):
    """Between the clients and their replays. A client fails if the referee's verdict differs."""
    assert (host["wins"], host["rounds"]) == (guest["wins"], guest["rounds"])
    assert max(host["wins"]) == 1
    for client in (host, guest):
        replayed = programs.ojama("replay", client["replay"], "--verify", "--json").result()
        assert (replayed["wins"], replayed["rounds"]) == (host["wins"], host["rounds"])


def test_at_300_ms_presses_act_at_once_nothing_stalls_and_all_agree(programs):
    host, guest, lobby_log = play_through_proxy(programs, 0.3, guest_command=PROBE)
    assert_agreement(programs, host, guest)
    assert f'"wins": {host["wins"]}' in lobby_log
    assert "desync" not in lobby_log
    assert (host["stalled_frames"], guest["stalled_frames"]) == (0, 0)
    assert len(guest["on_time"]) > 10
    assert all(guest["on_time"])


def test_at_1200_ms_play_slows_and_still_agrees(programs):
    host, guest, _ = play_through_proxy(programs, 1.2)
    assert_agreement(programs, host, guest)
    assert min(host["stalled_frames"], guest["stalled_frames"]) > 100


def test_host_and_join_with_one_profile_while_others_make_mistakes(programs):
    port = free_port()
    host = programs.ojama("host", "--host", LOOPBACK, "--port", port, "--first-to", 1, *HEADLESS)
    invite = host.line()
    assert re.fullmatch(rf"http://127\.0\.0\.1:{port}/r/\w{{6}}#\w{{16}}", invite)
    guest = programs.ojama("join", invite, *HEADLESS)
    wait_for(lambda: "began" in (programs.folder / "home/lobby/lobby.log").read_text())

    assert programs.ojama("join", invite, *HEADLESS).complaint().count("room is full")
    elsewhere = re.sub(r"/r/\w+", "/r/222222", invite)
    assert "no room '222222'" in programs.ojama("join", elsewhere, *HEADLESS).complaint()
    rival = programs.ojama("host", "--host", LOOPBACK, "--port", port, *HEADLESS)
    assert f"port {port} is already in use" in rival.complaint()

    results = host.result(), guest.result()
    assert_agreement(programs, *results)
    assert results[0]["replay"] != results[1]["replay"]
    wait_for(lambda: not is_listening(port), what="the host's lobby to go")
