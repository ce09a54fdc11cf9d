"""A recorded round as its Puyo players met it: one pair at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from shared_engine.cpu.hands import routes
from shared_engine.cpu.placements import PLACEMENTS, Placement
from shared_engine.cpu.sight import Sight, look
from shared_engine.games.puyo.board import PuyoBoard
from shared_engine.games.puyo.field import Cell
from shared_engine.games.puyo.pair import Pair, landed
from shared_engine.games.puyo.rules import PuyoRules
from shared_engine.match import RoundRecord
from shared_engine.round import Round
from shared_engine.seats import Setup


class Turn(NamedTuple):
    """It holds nothing of later pairs or later attacks, so no move is judged with hindsight."""

    seat: int
    sight: Sight
    """As the pair appeared."""
    moves: tuple[int, ...]
    played: int

    @property
    def frame(self) -> int:
        return self.sight.frame

    def landing(self, move: int) -> tuple[Cell, Cell]:
        view = self.sight.own
        return landed(view.field.heights(), view.pairs[0], *PLACEMENTS[move])


def puyo_seats(setup: Setup) -> list[int]:
    return [index for index, seat in enumerate(setup.seats) if isinstance(seat.rules, PuyoRules)]


def walk(setup: Setup, record: RoundRecord) -> Iterator[list[Turn]]:
    """For each frame, the turns whose pairs locked on it."""
    round_, frame = Round(setup, record.seed), 0
    falling: dict[int, tuple[Pair, Sight, tuple[int, ...]]] = {}
    while round_.frame == frame:
        ended = []
        for seat, lane in enumerate(round_.lanes):
            if not isinstance(board := lane.board, PuyoBoard):
                continue
            if seat in falling and not board.pair:
                pair, sight, moves = falling.pop(seat)
                played = PLACEMENTS.index(Placement(pair.x, pair.rotation))
                ended.append(Turn(seat, sight, tuple(sorted({*moves, played})), played))
            elif seat not in falling and board.pair:
                falling[seat] = board.pair, look(round_, seat), tuple(routes(board.pair, frame + 1))
        yield ended
        frame += 1
        round_.run(record.logs, until=frame)
