"""The pieces: their order, and how they move, turn, fall and lock."""

from itertools import cycle

import pytest

from shared_engine import Buttons
from shared_engine.games.tris import timing
from shared_engine.games.tris.field import Field
from shared_engine.games.tris.shapes import KICKS, SHAPES, Kind
from tests.support.tris import Table

LEFT, RIGHT, DOWN, CW, CCW, DROP = Buttons


def dealt(seed, count):
    table, kinds = Table(seed=seed), []
    for _ in range(count):
        kinds.append(table.board.piece.kind)
        table.hold(DROP).board.field = Field()
        table.finish_turn()
    return kinds


def at_level(level):
    table = Table()
    table.board.lines = timing.LINES_A_LEVEL * (level - 1)
    table.place()
    return table


@pytest.mark.parametrize(
    ("piece", "picture"),
    [
        ("I", "..###.."),
        ("C", "...#... ...##.."),
        ("A", "...#... ..#.#.."),
        ("L", "...##.. ..#...."),
        ("R", "..##... ....#.."),
    ],
)
def test_the_five_pieces(piece, picture):
    table = Table(pieces=piece)
    table.place()
    assert table.rows == picture.split()


def test_each_bag_holds_every_piece_once_in_an_order_that_the_seed_decides():
    kinds = dealt(1, 30)
    bags = [tuple(kinds[start : start + 5]) for start in range(0, 30, 5)]
    assert all(sorted(bag) == list(Kind) for bag in bags)
    assert len(set(bags)) > 1
    assert dealt(1, 30) == kinds != dealt(2, 30)


def test_the_preview_shows_the_next_three():
    assert list(Table(seed=4).board.next_pieces) == dealt(4, 4)[1:]


def test_a_held_direction_repeats_as_far_as_the_wall():
    table = Table(pieces="C")
    assert table.hold(LEFT, 8).board.piece.x == 2
    assert table.hold(LEFT, 1).board.piece.x == 1
    assert table.hold(LEFT, 20).board.piece.x == 0


@pytest.mark.parametrize("piece", "ICALR")
def test_turns_in_the_open_undo_each_other_and_four_come_full_circle(piece):
    start = Table(pieces=piece).cells
    assert Table(pieces=piece).tap(CW).cells != start
    assert Table(pieces=piece).tap(CW, CCW).cells == start
    assert Table(pieces=piece).tap(CW, CW, CW, CW).cells == start


def test_a_held_button_turns_once():
    assert Table().hold(CW, 20).board.piece.rotation == 1


def test_a_wall_kicks_a_turning_piece_aside():
    assert Table(pieces="I").tap(CW, LEFT, LEFT, LEFT, CW).cells == {(0, 14), (1, 14), (2, 14)}


def test_the_floor_kicks_a_turning_piece_up():
    assert Table(pieces="I").tap(DOWN, CW).cells == {(3, 0), (3, 1), (3, 2)}


def test_a_piece_with_no_room_does_not_turn():
    assert Table("###.### " * 5, "I").tap(CW, DOWN, CW).cells == {(3, 0), (3, 1), (3, 2)}


def test_no_kick_lets_go_of_every_cell_that_the_piece_had():
    for (kind, rotation, way), kicks in KICKS.items():
        for dx, dy in kicks:
            turned = {(x + dx, y + dy) for x, y in SHAPES[kind][(rotation + way) % 4]}
            assert turned & set(SHAPES[kind][rotation])


def test_a_piece_slides_under_a_roof():
    table = Table("##..... .......", "I")
    table.place(DOWN, LEFT, LEFT)
    assert table.rows == ["##.....", "###...."]


def test_drop_locks_at_once_and_scores_a_point_a_row():
    table = Table(pieces="I").hold(DROP)
    assert (table.rows, table.board.score) == (["..###.."], 14)


def test_a_held_drop_does_not_take_the_next_piece():
    assert Table().hold(DROP, 60).board.tally.pieces == 1


def test_down_lowers_a_piece_a_row_in_2_frames_and_does_not_hurry_its_lock():
    table = Table(pieces="I")
    assert table.hold_until(lambda: table.board.piece.y == 0, DOWN) == 28
    assert table.hold_until(lambda: not table.board.piece, DOWN) == 30


def test_a_move_starts_the_lock_delay_again():
    table = Table(pieces="I").tap(DOWN).hold(0, 25)
    assert table.hold_until(lambda: not table.board.piece, LEFT + CW) > 25


@pytest.mark.parametrize("presses", [(LEFT, RIGHT), (CW, 0), (CW, CCW), (CW + LEFT, CCW + RIGHT)])
@pytest.mark.parametrize("piece", "ICALR")
def test_no_fidgeting_keeps_a_landed_piece_in_play(piece, presses):
    table, buttons = Table(pieces=piece).tap(DOWN), cycle(presses)
    landed = table.frame
    while table.board.piece:
        table.hold(next(buttons))
        assert table.frame - landed <= 2 * timing.stall_limit(1)


@pytest.mark.parametrize(("level", "frames"), [(1, 48), (10, 10), (20, 1)])
def test_pieces_fall_faster_as_the_level_rises(level, frames):
    table = at_level(level)
    assert table.board.level == level
    assert table.hold_until(lambda: table.board.piece.y == 13) == frames


def test_every_15_lines_are_a_level():
    table = Table("##...## .######", "I")
    table.board.lines = 14
    assert table.board.level == 1
    table.place()
    assert (table.board.lines, table.board.level) == (15, 2)


def test_at_the_last_level_a_piece_locks_on_its_first_frame():
    assert at_level(30).hold(0).board.tally.pieces == 2


def test_a_piece_with_no_room_to_appear_is_death():
    table = Table("...#... " * 13, "II")
    table.place()
    assert not table.signal.died_at
    table.place()
    assert table.signal.died_at == table.frame
