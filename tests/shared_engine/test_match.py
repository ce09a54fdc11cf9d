import pytest

from shared_engine import Result, Setup, load_rules
from shared_engine.match import Match, Player, RoundRecord


def match_won_by(*winners, first_to=2):
    rounds = [RoundRecord(1, (b"", b""), Result(1, winner, "0" * 8)) for winner in winners]
    return Match(Setup.versus(load_rules()), (Player(), Player()), first_to, rounds)


def test_the_first_to_n_wins():
    assert not match_won_by(0, 1).over
    assert match_won_by(0, 1, 1).winner == 1


def test_a_draw_scores_for_nobody():
    assert match_won_by(0, None).wins == [1, 0]


def test_three_draws_in_a_row_draw_the_match():
    assert not match_won_by(None, None, 0, None).over
    drawn = match_won_by(0, None, None, None)
    assert (drawn.over, drawn.winner) == (True, None)


def test_whoever_forfeits_loses_whatever_the_score():
    match = match_won_by(0)
    match.forfeited = 0
    assert match.winner == 1


@pytest.mark.parametrize("name", ["x" * 25, "two\nlines", "\x1b[2J"])
def test_a_name_is_short_and_has_no_control_codes(name):
    with pytest.raises(ValueError, match="a name is at most 24"):
        Player(name)
