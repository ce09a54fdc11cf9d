"""Flames, fuses, bombs and their score. Pieces appear in columns 2 and 3."""

import pytest

from shared_engine import Buttons
from shared_engine.board import ChainStep
from shared_engine.games.blast import timing
from shared_engine.games.blast.board import Phase
from shared_engine.games.blast.events import BlastedOff, Exploded, Lit
from shared_engine.games.blast.grid import Kind
from tests.support.blast import Table

LEFT = Buttons.LEFT


def lit_from_the_left(field, **changes):
    """Two flames land in the first column, one on the other."""
    return Table(field, "**", **changes).place(Buttons.CCW, LEFT, LEFT)


def scores(table):
    return [bomb.score for event in table.events(Exploded) for bomb in event.bombs]


@pytest.mark.parametrize(("field", "bombs"), [("O.....", 1), (".O....", 1), ("..O...", 0)])
def test_a_flame_lights_the_bombs_that_it_touches_as_it_lands(field, bombs):
    assert lit_from_the_left(field).board.bombs == bombs


def test_a_flame_does_not_light_a_bomb_at_its_corner():
    assert lit_from_the_left("─O....").shows("─O....")


def test_a_flame_lights_the_other_half_of_its_own_piece():
    assert Table(pieces="*O").place().board.bombs == 1


@pytest.mark.parametrize("fuse", "─┘┐┤┴┬┼╴")
def test_a_flame_lights_a_fuse_whose_line_points_at_it_and_the_fuse_vanishes(fuse):
    assert lit_from_the_left(f".{fuse}....").shows("")


@pytest.mark.parametrize("fuse", "│└┌├╶╵╷")
def test_a_flame_that_lights_nothing_just_goes_out(fuse):
    assert lit_from_the_left(f".{fuse}....").shows(f".{fuse}....")


def test_a_fuse_burns_gradually():
    table = Table(".────.", "**").tap(Buttons.CCW, LEFT, LEFT)
    table.hold_until(lambda: table.board.chaining, Buttons.DOWN)
    lit, fuse = Kind.LIT_FUSE, Kind.FUSE
    seen = []
    for _ in range(4):
        seen.append(list(table.board.grid()[-1][1:5]))
        table.wait(timing.BEAT)
    assert seen == [
        [lit, fuse, fuse, fuse],
        [0, lit, fuse, fuse],
        [0, 0, lit, fuse],
        [0, 0, 0, lit],
    ]


def test_fire_spreads_round_bends_and_branches_but_only_where_both_lines_meet():
    assert lit_from_the_left("..┌─│. .─┴─┐│").shows("....││")


def test_a_fuse_lights_the_bomb_that_it_leads_to_and_none_that_it_passes():
    assert lit_from_the_left("..O... .───O.").shows("..O...")


def test_a_stubs_short_end_neither_catches_nor_lights_a_bomb():
    assert lit_from_the_left(".╶O...").shows(".╶O...")
    assert lit_from_the_left(".╴O...").shows("..O...")


def test_a_stub_goes_when_it_is_joined_to_a_fuse_or_blown_up():
    assert lit_from_the_left(".──╴..").shows("")
    assert lit_from_the_left(".O╶...").shows("")


def test_a_lit_bomb_soon_explodes_over_three_by_three_and_the_blocks_above_fall():
    table = Table(".╶╶╶╶. .││││. .─O││. │││││.", "**").tap(Buttons.CCW, LEFT, LEFT)
    table.hold_until(lambda: table.board.chaining, Buttons.DOWN)
    assert table.hold_until(lambda: table.board.bombs) < 60
    table.finish_turn()
    assert table.shows("....╶. ....│. ....│. .╶╶╶│.")


def test_an_explosion_takes_a_lit_fuse_before_it_can_spread():
    # The third block of the fuse is alight, and in reach, as the bomb under the flames goes off.
    table = lit_from_the_left(".┐.... .│.... O└────")
    assert (2, 1) not in table.events(Lit)[0].blaze.lit_fuses
    assert (1, 1) in table.events(Lit)[0].blaze.lit_fuses
    assert table.shows("..────")


def test_only_explosions_score_100_each():
    assert lit_from_the_left(".────.").board.score == 0
    assert lit_from_the_left(".O....").board.score == 100


@pytest.mark.parametrize(("length", "bonus"), [(1, 100), (2, 150), (3, 225), (4, 337)])
def test_a_fuse_adds_100_for_one_block_and_half_as_much_again_for_each_further(length, bonus):
    board = lit_from_the_left("." + "─" * length + "O").board
    assert (board.score, board.longest_fuse) == (100 + bonus, length)


def test_each_step_of_bomb_lighting_bomb_doubles_the_score():
    table = lit_from_the_left("..O... .O│OO.")
    assert scores(table) == [100, 200, 400, 800]
    steps = [event.number for event in table.board.events if isinstance(event, ChainStep)]
    assert steps == [1, 2, 3, 4]
    assert table.board.tally.best_chain == 4


def test_a_chain_doubles_its_first_bombs_fuse_bonus_too():
    assert scores(lit_from_the_left(".──OO.")) == [250, 500]


def test_every_further_block_of_fuse_pays_however_long_it_is():
    board = lit_from_the_left(".┌───O .└───┐ .────┘").board
    assert (board.score, board.longest_fuse) == (100 + int(100 * 1.5**13), 14)


def test_every_step_of_a_chain_doubles_however_long_it_is():
    table = lit_from_the_left(".O.... " * 10 + ".│....")
    assert scores(table) == [100 * 2**step for step in range(10)]


def test_a_bomb_that_two_explosions_reach_at_once_is_lit_by_the_one_worth_more():
    _, together, last = lit_from_the_left(".───O. .OOO│.").events(Exploded)
    assert sorted(bomb.score for bomb in together.bombs) == [200, 325]
    assert last.score == 2 * 325


def test_clearing_a_stack_that_never_turned_the_frame_yellow_earns_no_bonus():
    table = Table("OO.... " + "OOOOOO " * 3, "**")
    assert (table.board.field.size, table.board.primed) == (20, False)
    assert table.place().shows("")
    assert not table.events(BlastedOff)


def test_the_frame_turns_yellow_once_the_stack_passes_20_blocks_and_stays_so():
    table = Table("OO.... " + "OOOOOO " * 3, "OO")
    assert table.place().board.primed
    table = Table("OOOOOO " * 2 + "││││││ " * 2, "**")
    assert table.place().board.field.size == 6
    assert table.board.primed


@pytest.mark.parametrize("level", [1, 4])
def test_blast_off_grows_with_the_level_and_the_frame_must_be_earned_again(level):
    table = Table("OOOOOO " * 4, "** *O", start_level=level).place()
    board = table.board
    assert board.score - sum(scores(table)) == 2000 * (level + 2)
    assert (board.blast_offs, board.primed) == (1, False)
    assert table.place().shows("")
    assert board.blast_offs == 1


@pytest.mark.parametrize("left", [1, 2])
def test_it_is_no_blast_off_while_any_block_is_left(left):
    table = Table("│..... " * (1 + left) + "OOOOOO " * 4, "**").place()
    assert table.shows("│..... " * left)
    assert (table.board.blast_offs, table.board.primed) == (0, True)


def test_the_blast_off_bonus_sends_rows_like_any_other_score():
    table = Table("OOOOOO " * 4, "**", start_level=28, points_a_row=10_000, garbage_a_row=1)
    table.hold_until(lambda: table.board.bombs == 24, Buttons.DOWN)
    by_bombs = table.signal.sent
    table.finish_turn()
    assert [event.bonus for event in table.events(BlastedOff)] == [60_000]
    assert table.signal.sent == table.signal.released == by_bombs + 6


@pytest.mark.parametrize("period", [2, 3, 7])
def test_no_piece_can_be_dropped_into_an_explosion(period):
    """In the original, one that was left blocks that never cleared, or set off false explosions."""
    field, pieces = "..┌O─┐ ..┘│O│", "** OO"
    patient, hasty = Table(field, pieces).place(LEFT, LEFT), Table(field, pieces).tap(LEFT, LEFT)
    while hasty.board.pieces_dealt < 2:
        hasty.hold(Buttons.DROP * (hasty.frame % period == 0))
        assert hasty.board.piece is None or hasty.board.phase is Phase.CONTROL
    assert hasty.board.field == patient.board.field
    assert scores(hasty) == scores(patient) != []
    bombs, size = hasty.board.bombs, hasty.board.field.size
    hasty.wait(1).place(Buttons.DROP)
    assert (hasty.board.bombs, hasty.board.field.size) == (bombs, size + 2)
