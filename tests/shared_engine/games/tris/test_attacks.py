"""What each clear sends."""

import pytest

from shared_engine import Buttons
from shared_engine.board import ChainStep
from shared_engine.games.tris.attack import Clear
from shared_engine.games.tris.board import Phase
from shared_engine.games.tris.events import Cleared
from shared_engine.games.tris.notation import parse_field
from shared_engine.games.tris.piece import Piece
from shared_engine.games.tris.shapes import SHAPES, Kind
from tests.support.tris import Table

LEFT, RIGHT, DOWN, CW, CCW, DROP = Buttons
BASE = ".######"
"""Under a field, it keeps a clear from being an all clear."""

# A field, the piece, and the presses that clear it.
SINGLE = "##...##", "I", ()
DOUBLE = "###.### ###.###", "I", (CW,)
TRIAD = "###.### ###.### ###.###", "I", (CW,)
SPIN_SINGLE = ".##.### .###.## ###.###", "A", (CW, CW, DOWN, CCW)
SPIN_DOUBLE = ".##.### ####.## ###.###", "A", (CW, CW, DOWN, CCW)
SPIN_TRIAD = "####.## ####.## ###.###", "R", (DOWN, CW)
LEFT_SPIN_TRIAD = "##.#### ##.#### ###.###", "L", (DOWN, CCW)
A_SPIN_TRIAD = "###.### ####.## ###.###", "A", (CW, CW, DOWN, CCW)


def play(table, clear, base=BASE):
    """The field is swapped in between pieces, so that any clear can follow any other."""
    field, _, presses = clear
    board = table.board
    board.field = parse_field(f"{field} {base}")
    board.piece = Piece(board.piece.kind, board.field, board.level)
    return table.place(*presses)


def sent_by(*clears, in_a_combo=False, last_base=BASE):
    """Unless they are in a combo, a piece that clears nothing follows each."""
    idle = "", "C", ()
    moves = list(clears) if in_a_combo else [move for one in clears for move in (one, idle)][:-1]
    table = Table(pieces="".join(piece for _, piece, _ in moves))
    sent = [play(table, move) for move in moves[:-1]] + [play(table, moves[-1], last_base)]
    return sent if in_a_combo else sent[::2]


@pytest.mark.parametrize(("clear", "rows"), [(SINGLE, 0), (DOUBLE, 1), (TRIAD, 3)])
def test_plain_clears_send_0_1_and_3(clear, rows):
    assert sent_by(clear) == [rows]


@pytest.mark.parametrize(
    ("clear", "rows", "back_to_back"),
    [(SPIN_SINGLE, 2, 2), (SPIN_DOUBLE, 4, 5), (SPIN_TRIAD, 6, 7), (A_SPIN_TRIAD, 8, 10)],
)
def test_spins_send_2_4_6_and_8_and_back_to_back_2_5_7_and_10(clear, rows, back_to_back):
    assert sent_by(clear, clear) == [rows, back_to_back]


@pytest.mark.parametrize("by_a_hook", [SPIN_TRIAD, LEFT_SPIN_TRIAD])
def test_only_the_a_piece_gets_8_for_a_spin_triad(by_a_hook):
    assert sent_by(by_a_hook) == [6]


def test_a_plain_triad_with_the_a_piece_would_send_3():
    assert Clear(Kind.A, 3, spin=False, all_clear=False, combo=1, run_was_live=False).attack == 3


@pytest.mark.parametrize("rotation", [1, 3])
def test_but_only_a_turn_can_put_an_a_piece_into_three_lines(rotation):
    slot = set(SHAPES[Kind.A][rotation])
    for dx, dy in ((-1, 0), (1, 0), (0, 1)):
        came_from = {(x + dx, y + dy) for x, y in slot}
        assert any(abs(y) <= 1 for _, y in came_from - slot)


def test_a_turn_that_leaves_the_piece_free_to_move_is_no_spin():
    table = Table(f"###..## {BASE}", "C")
    assert table.place(CCW, DOWN, CW) == 0
    assert table.board.lines == 1


@pytest.mark.parametrize(
    ("floor", "spun"), [("##...##", True), ("#....##", False), ("##....#", False)]
)
def test_a_turn_under_a_roof_is_a_spin_only_if_the_piece_cannot_move_left_or_right(floor, spun):
    """A full row always hems a piece in, so this shows only in whether the piece lights up."""
    table = Table(f"###.### {floor}", "I").tap(CW, DOWN, CW)
    assert table.cells == {(2, 0), (3, 0), (4, 0)}
    assert table.board.piece.spun == spun


def test_a_piece_that_falls_into_its_slot_after_the_turn_is_no_spin():
    assert Table(f"###.### ###.### {BASE}", "I").place(CW, DOWN) == 1


def test_a_spin_counts_whether_the_piece_is_dropped_or_left_to_lock():
    field, piece, presses = SPIN_DOUBLE
    table = Table(f"{field} {BASE}", piece).tap(*presses)
    table.hold_until(lambda: table.board.lines)
    assert table.board.last_clear.clear.attack == 4


def test_a_press_that_moves_nothing_does_not_undo_a_spin():
    field, piece, presses = SPIN_DOUBLE
    assert Table(f"{field} {BASE}", piece).place(*presses, LEFT, RIGHT) == 4


def test_a_combo_adds_0_0_1_1_2_2_3_3_and_then_4_so_ten_singles_send_20():
    table = Table(" ".join([SINGLE[0]] * 12 + [BASE]), "I" * 12)
    sent = [table.place() for _ in range(12)]
    assert sent == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4]
    assert sum(sent[:10]) == 20
    assert [step.number for step in table.events(ChainStep)] == list(range(1, 13))
    assert table.board.tally.best_chain == 12


def test_a_placement_that_clears_nothing_ends_a_combo():
    assert sent_by(SINGLE, SINGLE, SINGLE, SINGLE) == [0, 0, 0, 0]


def test_a_back_to_back_triad_stays_3():
    assert sent_by(TRIAD, TRIAD) == [3, 3]


def test_a_triad_starts_a_run_and_keeps_one_going():
    assert sent_by(TRIAD, SPIN_DOUBLE, TRIAD, SPIN_DOUBLE) == [3, 5, 3, 5]


@pytest.mark.parametrize(("plain", "rows"), [(SINGLE, 0), (DOUBLE, 1)])
def test_a_plain_single_or_double_breaks_the_run(plain, rows):
    assert sent_by(SPIN_DOUBLE, plain, SPIN_DOUBLE) == [4, rows, 4]


@pytest.mark.parametrize("plain", [SINGLE, ("###..## ###.###", "C", (CW,))])
def test_a_plain_single_or_double_breaks_the_run_even_as_an_all_clear(plain):
    table = Table(pieces=f"I{plain[1]}CA")
    assert [play(table, TRIAD), play(table, plain, base="")] == [3, 10]
    table.place()  # ends the combo
    assert play(table, SPIN_DOUBLE) == 4


def test_the_quarter_more_applies_to_base_plus_combo():
    assert sent_by(TRIAD, TRIAD, TRIAD, in_a_combo=True) == [3, 3, 5]


@pytest.mark.parametrize("clear", [SINGLE, TRIAD, SPIN_TRIAD, A_SPIN_TRIAD])
def test_an_all_clear_sends_a_flat_8_or_10_while_back_to_back_is_live(clear):
    assert sent_by(SINGLE, SINGLE, clear, in_a_combo=True, last_base="")[-1] == 8
    assert sent_by(SINGLE, TRIAD, clear, in_a_combo=True, last_base="")[-1] == 10


@pytest.mark.parametrize(("clear", "frames"), [(SINGLE, 24), (DOUBLE, 32), (TRIAD, 40)])
def test_a_clear_takes_up_to_40_frames(clear, frames):
    field, piece, presses = clear
    table = Table(f"{field} {BASE}", piece).tap(*presses).hold(DROP)
    assert table.board.chaining
    assert table.finish_turn() == frames


def test_an_all_clear_skips_the_animation():
    table = Table(TRIAD[0], "I").tap(CW).hold(DROP)
    assert table.board.phase is Phase.ENTRY
    assert table.finish_turn() == Table().hold(DROP).finish_turn()
    assert table.events(Cleared)[0].clear.all_clear


def test_rows_above_a_clear_come_down_whole():
    table = Table("#...... ##...## .#.#..#", "I")
    table.place()
    assert table.rows == ["#......", ".#.#..#"]


def test_a_clear_scores_100_a_line_and_a_row_of_attack_times_the_level():
    table = Table(f"{TRIAD[0]} {BASE}", "I")
    table.board.lines = 15
    table.tap(CW, DOWN).place()
    assert table.board.score == 100 * (3 + 3) * 2
