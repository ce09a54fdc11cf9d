"""Moving, turning and dropping a piece, and the end of the game."""

import random

import pytest

from shared_engine import Buttons
from shared_engine.games.blast import levels, timing
from shared_engine.games.blast.board import Phase
from shared_engine.games.blast.field import ROWS
from shared_engine.games.blast.piece import MOST_LIFTS
from tests.support.blast import Table

LEFT, RIGHT, DOWN, CW, CCW, DROP = Buttons
LONGEST_FLIGHT = (ROWS + MOST_LIFTS) * levels.fall_frames(1) + timing.REST


@pytest.mark.parametrize(
    ("spawn", "field"), [("left", "O─...."), ("middle", "..O─.."), ("right", "....O─")]
)
def test_a_piece_of_two_blocks_appears_where_the_rules_say_and_falls(spawn, field):
    assert Table(pieces="O─", spawn=spawn).place(buttons=Buttons.NONE).shows(field)


def test_a_piece_moves_as_far_as_the_walls():
    assert Table(pieces="O─").place(*[LEFT] * 4).shows("O─....")
    assert Table(pieces="O─").hold(RIGHT, 20).place().shows("....O─")


@pytest.mark.parametrize(
    ("turns", "field"),
    [([CW], "..┌... ..╷..."), ([CW, CW], ".╴┐..."), ([CCW], "..╵... ..┘..."), ([CW] * 4, "..└╶")],
)
def test_fuses_turn_with_their_piece(turns, field):
    assert Table(pieces="└╶").place(*turns).shows(field)


def test_a_wall_pushes_a_turning_piece_away():
    assert Table(pieces="O─").tap(CW, LEFT, LEFT, CW).pose == (1, ROWS, 2)


def test_in_a_narrow_gap_a_piece_turns_right_over():
    table = Table("│.│... " * 5, "O╶").tap(CCW, LEFT)
    table.hold_until(lambda: table.pose[1] == 2, DOWN)
    assert table.place(CW).board.field.columns[1] == Table("O ╷").board.field.columns[0]


def test_each_half_falls_in_its_own_column():
    assert Table("..│... ..│...", "O─").place().shows("..O... ..│... ..│─..")


def test_down_is_down_a_row_and_repeats_when_held():
    assert Table().tap(DOWN, DOWN).pose[1] == ROWS - 2
    assert Table().hold(DOWN, timing.DOWN_DELAY).pose[1] == ROWS - 1
    assert Table().lock(DOWN) < 60


def test_one_tap_of_drop_takes_the_piece_down_fast_and_leaves_the_next_alone():
    table = Table(pieces="O─").hold(DROP)
    assert table.lock(Buttons.NONE) <= ROWS * timing.FAST_DROP
    table.hold_until(lambda: table.board.piece, DROP)
    assert table.hold(DROP, 20).pose[1] == ROWS


@pytest.mark.parametrize("button", [LEFT, RIGHT, DOWN, CW, CCW])
def test_any_other_button_cancels_a_drop_in_mid_fall(button):
    table = Table().hold(DROP).wait(5).hold(button)
    row = table.pose[1]
    assert table.wait(20).pose[1] == row < ROWS


def test_a_direction_that_was_already_held_neither_cancels_a_drop_nor_moves_the_piece():
    table = Table(pieces="O─").hold(RIGHT).hold(RIGHT | DROP)
    assert table.lock(RIGHT) <= ROWS * timing.FAST_DROP
    assert table.shows("...O─.")


@pytest.mark.parametrize("presses", [(), (LEFT, RIGHT, LEFT)])
def test_a_piece_may_rest_for_32_frames_in_all_however_it_is_moved(presses):
    table = Table()
    table.hold_until(lambda: table.board.piece.resting)
    landed_at = table.frame
    table.tap(*presses).lock(Buttons.NONE)
    assert table.frame - landed_at == 32


def test_the_game_ends_when_a_new_piece_collides_as_it_appears():
    table = Table("...│.. " * (ROWS - 2), "O─").place()
    assert table.board.in_danger(0)
    assert not table.signal.died_at
    assert table.place().signal.died_at == table.frame
    assert table.board.phase is Phase.DEAD


def test_a_full_column_elsewhere_ends_nothing_and_loses_what_is_above_it():
    table = Table("│..... " * (ROWS - 1), "O─").place(CCW, LEFT, LEFT)
    assert table.shows("O..... " + "│..... " * (ROWS - 1))
    assert table.board.phase is Phase.CONTROL


@pytest.mark.parametrize("field", ["", "│.││.│ " * 9])
@pytest.mark.parametrize("presses", [(CW, 0), (CW, CCW), (DROP | CW, CCW), (LEFT | CW, RIGHT)])
def test_no_way_of_turning_holds_a_piece_up_for_ever(field, presses):
    table = Table(field)
    while table.board.piece:
        table.hold(presses[table.frame % 2])
        assert table.frame <= LONGEST_FLIGHT


@pytest.mark.parametrize("seed", range(4))
def test_a_copy_plays_on_alike_and_alone_whatever_is_pressed(seed):
    table, chance = Table(seed=seed).wait(1), random.Random(seed)
    while not table.signal.died_at and table.frame < 4000:
        buttons, twin, before = chance.randrange(64), table.board.copy(), table.board.state()
        twin.events.clear()
        signal = twin.step(table.frame + 1, buttons, table.other)
        assert table.board.state() == before
        last = table.signal
        table.hold(buttons)
        assert (twin.state(), twin.grid(), signal) == (
            table.board.state(),
            table.board.grid(),
            table.signal,
        )
        assert table.signal is last or table.signal != last
        assert max(map(max, table.board.grid())) <= 7
