"""Moving, turning, falling and locking a pair."""

import pytest

from shared_engine import AutoRepeat, Buttons
from shared_engine.games.puyo.events import Locked
from shared_engine.games.puyo.notation import parse_field
from shared_engine.games.puyo.pair import CHILD_DOWN, CHILD_LEFT, CHILD_RIGHT, CHILD_UP
from tests.support.puyo import PRESETS, Table, stacks

LEFT, RIGHT, DOWN, CW, CCW = Buttons.LEFT, Buttons.RIGHT, Buttons.DOWN, Buttons.CW, Buttons.CCW

both_presets = pytest.mark.parametrize("preset", PRESETS)


def frames_that_move(table, buttons, frames):
    moved = []
    for frame in range(1, frames + 1):
        before = table.pose[0]
        if table.hold(buttons).pose[0] != before:
            moved.append(frame)
    return moved


def test_a_pair_spawns_in_the_third_column_of_row_12_with_the_child_above():
    assert [cell[:2] for cell in Table().board.pair.cells()] == [(2, 12), (2, 13)]


def test_a_pair_falls_a_row_in_16_frames_however_late_it_is():
    table = Table()
    table.frame = 100_000
    assert table.wait(15).pose[1] == 12
    assert table.wait(1).pose[1] == 11
    assert table.wait(16).pose[1] == 10


def test_soft_drop_takes_2_frames_a_row():
    assert Table().hold(DOWN, 10).pose[1] == 7


@pytest.mark.parametrize("sideways", [LEFT, RIGHT])
def test_soft_drop_is_off_while_left_or_right_is_held(sideways):
    assert Table().hold(DOWN | sideways, 16).pose[1] == 11


def test_there_is_no_hard_drop():
    assert Table().hold(Buttons.DROP, 15).pose == (2, 12, CHILD_UP)


def test_turning_does_not_stop_the_fall():
    assert Table().tap(*[CW] * 16).pose[1] == 10


def test_a_pair_turns_either_way_once_a_press():
    table = Table()
    assert [table.tap(CW).pose[2] for _ in range(4)] == [1, 2, 3, 0]
    assert [table.tap(CCW).pose[2] for _ in range(4)] == [3, 2, 1, 0]
    assert table.hold(CW, 20).pose[2] == CHILD_RIGHT


def test_auto_repeat_moves_on_the_press_after_8_frames_and_then_every_2():
    table = Table().tap(LEFT, LEFT)
    assert frames_that_move(table, RIGHT, 20) == [1, 9, 11, 13, 15]


def test_auto_repeat_is_part_of_the_seat():
    table = Table(auto_repeat=AutoRepeat(delay=4, interval=3))
    assert frames_that_move(table, RIGHT, 20) == [1, 5, 8]


def test_of_left_and_right_together_the_newer_wins():
    table = Table().hold(LEFT)
    assert table.hold(LEFT | RIGHT, 9).pose[0] == 3
    assert table.hold(LEFT).pose[0] == 2


def test_left_and_right_pressed_on_one_frame_cancel():
    assert Table().hold(LEFT | RIGHT, 12).pose[0] == 2


def test_a_direction_held_before_the_spawn_is_already_repeating():
    table = Table()
    table.lock()
    table.hold_until(lambda: table.board.pair, RIGHT)
    assert table.hold(RIGHT, 6).pose[0] == 5


@pytest.mark.parametrize(
    ("early", "moves"), [(1, [1, 8, 10]), (3, [1, 6, 8]), (7, [1, 3, 5]), (8, [1, 3, 5])]
)
def test_a_direction_pressed_just_before_the_spawn_moves_the_pair_at_once(early, moves):
    table = Table()
    table.lock()
    table.wait(16 - early).hold(RIGHT, early)
    assert frames_that_move(table, RIGHT, 12) == moves


def test_of_both_turns_on_one_frame_clockwise_wins():
    assert Table().tap(CW | CCW).pose[2] == CHILD_RIGHT


def test_a_frame_shifts_before_it_turns():
    # Turned first, the child would be in the way of the shift.
    table = Table(stacks(0, 0, 0, 0, 12, 0)).hold(RIGHT | CW)
    assert table.pose == (3, 12, CHILD_UP)


def test_a_frame_turns_before_it_falls():
    # A row lower, the turn would be blocked.
    table = Table(stacks(0, 0, 0, 11, 0, 0)).wait(15).hold(CW)
    assert table.pose == (2, 12, CHILD_RIGHT)


def resting(preset="standard"):
    table = Table(preset=preset)
    table.hold_until(lambda: table.pose[1] == 1)
    return table


def test_a_pair_locks_after_32_frames_of_rest():
    assert resting().lock(Buttons.NONE) == 32


def test_with_down_held_it_locks_after_2():
    assert resting().lock(DOWN) == 2


def test_down_does_not_hurry_the_lock_while_left_or_right_is_held():
    assert resting().lock(DOWN | LEFT) == 32


def test_rest_is_never_refilled():
    table = Table(stacks(0, 0, 11, 0, 0, 0)).wait(21).tap(RIGHT)
    table.hold_until(lambda: table.pose[1] == 1)
    assert table.lock(Buttons.NONE) == 12


def test_the_8th_touch_down_locks_at_once():
    table = resting().hold(CW)
    for touch_down in range(2, 9):
        table.wait(1).hold(CW)  # a floor kick, which leaves the child on the floor
        table.hold(CCW)  # and off it again
        table.hold_until(lambda: not table.board.pair or table.pose[1] == 1, DOWN)
        assert (table.board.pair is None) == (touch_down == 8)
        if table.board.pair is None:
            break


@both_presets
def test_a_floor_kick_lifts_the_pair_a_row(preset):
    assert resting(preset).tap(CW, CW).pose == (2, 2, CHILD_DOWN)


@both_presets
def test_mawashi_carries_a_pair_over_a_12_high_column(preset):
    table = Table(stacks(0, 12, 11, 0, 0, 0), preset=preset)
    assert table.tap(LEFT).pose == (2, 12, CHILD_UP)
    assert table.tap(CW, CW).pose == (2, 13, CHILD_DOWN)
    assert table.tap(CW, LEFT).pose == (1, 13, CHILD_LEFT)
    assert table.place().board.field.heights() == (1, 13, 11, 0, 0, 0)


def test_a_vertical_pair_on_an_11_high_column_leaves_its_top_in_row_13():
    table = Table(stacks(0, 11, 0, 0, 0, 0)).place(LEFT)
    assert table.rows[:2] == [".G....", ".R...."]
    assert len(table.rows) == 13


@both_presets
def test_the_axis_never_enters_row_14(preset):
    table = Table(stacks(0, 12, 11, 0, 0, 0), preset=preset).tap(CW, CW, CW, LEFT)
    assert table.tap(CCW).pose == (1, 13, CHILD_LEFT)


def in_a_well(preset):
    return Table(stacks(0, 12, 0, 12, 0, 0), preset=preset, death_columns=(2,))


@both_presets
def test_between_two_walls_the_second_press_swaps_the_puyos(preset):
    table = in_a_well(preset)
    assert table.tap(CW).pose == (2, 12, CHILD_UP)
    assert table.tap(CCW).pose == (2, 13, CHILD_DOWN)


@pytest.mark.parametrize(
    ("preset", "gap", "rotation"),
    [("standard", 20, CHILD_DOWN), ("standard", 21, CHILD_UP), ("tsu", 120, CHILD_DOWN)],
)
def test_how_late_a_quick_turns_second_press_may_come(preset, gap, rotation):
    assert in_a_well(preset).hold(CW).wait(gap - 1).hold(CW).pose[2] == rotation


def test_a_successful_turn_uses_up_the_first_press():
    table = in_a_well("tsu").tap(CW, CW, CW)
    assert table.pose[2] == CHILD_LEFT  # in row 13 it is free to turn
    table.tap(CCW).hold(DOWN, 8)
    assert table.tap(CW).pose[2] == CHILD_DOWN


@pytest.mark.parametrize("field", [stacks(0, 0, 0, 0, 0, 0), stacks(12, 0, 0, 0, 0, 0)])
def test_a_turn_into_a_wall_or_puyo_is_refused_in_standard_and_pushes_in_tsu(field):
    standard, tsu = (Table(field, preset=preset).tap(LEFT, LEFT) for preset in PRESETS)
    x = standard.pose[0]
    assert standard.tap(CCW).pose == (x, 12, CHILD_UP)
    assert tsu.tap(CCW).pose == (x + 1, 12, CHILD_LEFT)


def test_a_horizontal_pair_splits():
    assert Table("..#.../..#...").place(CW).rows == ["..R...", "..#...", "..#G.."]


@pytest.mark.parametrize(
    ("rows", "frames"), list(enumerate([0, 10, 15, 19, 22, 25, 28, 31, 33, 35, 37, 39]))
)
def test_a_split_fall_takes_its_time_and_then_16_frames_of_bounce(rows, frames):
    table = Table(stacks(0, rows, 0, 0, 0, 0)).tap(CCW)
    table.lock()
    assert table.finish_turn() == frames + 16


def test_the_longest_split_is_from_row_13():
    table = Table(stacks(0, 12, 11, 0, 0, 0)).tap(CW, CW, CW, LEFT)
    table.lock()
    assert table.events(Locked)[0].held[1].row == 13
    assert table.finish_turn() == 41 + 16


def leave_a_puyo_in_row_14(preset):
    table = Table(stacks(0, 12, 11, 0, 0, 0), preset=preset)
    table.place(CW, CW, CW, LEFT, CW)
    assert table.board.field.heights()[1] == 13
    return table


@pytest.mark.parametrize(("preset", "x"), [("standard", 1), ("tsu", 2)])
def test_a_puyo_in_row_14_vanishes_in_standard_and_blocks_its_cell_in_tsu(preset, x):
    table = leave_a_puyo_in_row_14(preset)
    table.board.field = stacks(0, 12, 11, 0, 0, 0)  # as if the top of the column had popped
    table.place(RIGHT, RIGHT)
    assert table.tap(CW, CW, CW, CW, LEFT).pose == (x, 13, CHILD_UP)


def test_a_puyo_lodged_in_row_14_does_not_prevent_an_all_clear():
    table = Table(stacks(0, 12, 11, 0, 0, 0), "RR", "tsu").place(CW, CW, CW, LEFT, CW)
    table.board.field = parse_field("...RR.")  # as if all else had popped
    assert table.place(RIGHT, RIGHT, RIGHT).board.holds_all_clear
