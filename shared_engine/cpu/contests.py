"""CPUs at full speed on the real engine: alone in the chain-building trial, or against another."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from shared_engine.board import Rules
from shared_engine.games.puyo.board import PuyoBoard
from shared_engine.games.puyo.events import Popped
from shared_engine.rng import Stream
from shared_engine.round import Round
from shared_engine.seats import Seat, Setup
from shared_engine.source import Source, play_frame

Entrant = Callable[[Stream], Source]

TRIAL_PRESET: Final = "tsu"
_ENDING_SCORE: Final = 10_000
_MOST_PAIRS: Final = 64


class Trial(NamedTuple):
    """A game's best chain, by its links and its score, and the pairs that the game took."""

    chain: int
    score: int
    pairs: int


def play_trial(entrant: Entrant, rules: Rules, seed: int) -> Trial:
    """It ends at the first chain worth 10,000, at death, or after 64 pairs."""
    round_ = Round(Setup((Seat(rules),)), seed)
    source, board = entrant(Stream(seed, "cpu 0")), round_.lanes[0].board
    assert isinstance(board, PuyoBoard)
    best = latest = (0, 0)
    while not round_.result:
        round_.step(source.press(round_, 0))
        for event in board.events:
            if isinstance(event, Popped):
                latest = event.score + latest[0] * (event.link.number > 1), event.link.number
                best = max(best, latest)
        board.events.clear()
        if board.pair and (best[0] >= _ENDING_SCORE or board.tally.pieces == _MOST_PAIRS):
            break
    return Trial(best[1], best[0], board.tally.pieces)


def play_round(entrants: Sequence[Entrant], rules: Rules, seed: int) -> Round:
    round_ = Round(rules, seed)
    first, second = (new(Stream(seed, f"cpu {seat}")) for seat, new in enumerate(entrants))
    while not round_.result:
        play_frame(round_, first, second)
    return round_


def points_against(entrant: Entrant, rival: Entrant, rules: Rules, game: int) -> float:
    """1 for a win and a half for a draw. Each two games share a seed, with the seats swapped."""
    seed, seat = divmod(game, 2)
    result = play_round((rival, entrant) if seat else (entrant, rival), rules, seed).result
    assert result
    return 0.5 if result.winner is None else float(result.winner == seat)
