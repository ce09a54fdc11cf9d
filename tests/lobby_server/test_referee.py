"""Damaged clients and dishonest ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shared_engine import replay
from shared_engine.games.puyo.field import Cell, Puyo
from shared_engine.garbage import Signal
from shared_engine.net import messages
from tests.support.network import World
from tests.support.players import Chainer, Script


def add_a_puyo(lane):
    lane.board.field = lane.board.field.with_cells([Cell(0, 13, Puyo.GARBAGE)]).settled()
    lane.board._banked_score += 1


def invent_an_attack(lane):
    lane.board._signal = lane.board._signal._replace(sent=999, released=999)


def invent_a_death(lane):
    lane.board._signal = Signal(died_at=lane.frame + 1)


@settings(max_examples=25, deadline=None)
@given(
    frame=st.integers(1, 600),
    damage=st.sampled_from(
        [
            (0, add_a_puyo),
            *((seat, kind) for seat in (0, 1) for kind in (invent_an_attack, invent_a_death)),
        ]
    ),
    round_trip=st.sampled_from([0, 0.3, 1.2]),
)
def test_a_client_corrupted_once_is_caught_and_repaired(frame, damage, round_trip):
    world = World()
    host, guest = world.start_match(player=Chainer, round_trip=round_trip)
    world.run_until(lambda: host.frame >= frame)
    seat, corrupt = damage
    corrupt(host.round.lanes[seat])
    world.finish(host, guest)
    ((name, case),) = world.desyncs.items()
    assert "seat0" in name
    replay.verify(replay.load(replay.dump(case)))
    assert [len(client.received(messages.Sync)) for client in (host, guest)] == [2, 1]


def test_damage_too_late_for_a_checksum_is_repaired_by_the_verdict():
    world = World()
    host, guest = world.start_match(player=Script(None, 70))
    world.run_until(lambda: host.frame == 90)
    add_a_puyo(host.round.lanes[0])
    assert world.finish(host, guest).winner == 0


def test_a_second_mismatch_removes_the_client():
    world = World()
    host, guest = world.start_match(player=Chainer)
    for frame in (100, 300):
        world.run_until(lambda frame=frame: host.frame >= frame)
        add_a_puyo(host.round.lanes[0])
    assert world.finish(guest).forfeited == 0
    assert "disagreed with the referee's twice" in host.error


def playing():
    world = World()
    host, guest = world.start_match(player=Script(None, None))
    world.run_until(lambda: host.frame == 100)
    return world, host, guest, host.received(messages.Sync)[0].epoch


@pytest.mark.parametrize(
    ("start", "count", "cause"), [(99, 70, "a second ahead of the clock"), (120, 1, "inputs skip")]
)
def test_inputs_from_the_future_are_refused(start, count, cause):
    world, host, guest, epoch = playing()
    host.inject(messages.Inputs(epoch, start, bytes(count)))
    assert world.finish(guest).forfeited == 0
    assert cause in host.error


def test_past_frames_cannot_be_rewritten():
    world, host, guest, epoch = playing()
    host.inject(messages.Inputs(epoch, 0, b"\1" * 50))
    assert not any(world.finish(host, guest).rounds[0].logs[0])


def test_the_other_seats_inputs_cannot_be_sent():
    world, host, guest, _ = playing()
    host.inject(messages.Inputs(guest.received(messages.Sync)[0].epoch, 99, b"\x40" * 9))
    assert not any(b"".join(world.finish(host, guest).rounds[0].logs))
