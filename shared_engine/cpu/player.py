"""A CPU in a seat: it looks, asks its thinker, and has its hands play the answer."""

from typing import Final, NamedTuple

from shared_engine.controller import DOWN
from shared_engine.cpu.hands import Hands, Pace, moves_on, routes
from shared_engine.cpu.instinct import rank_by_instinct
from shared_engine.cpu.mind import Mind, Question
from shared_engine.cpu.placements import PLACEMENTS
from shared_engine.cpu.sight import Sight, look
from shared_engine.cpu.thinker import Answer, Thinker
from shared_engine.games.puyo.board import PuyoBoard
from shared_engine.games.puyo.field import Field
from shared_engine.games.puyo.pair import Pair
from shared_engine.rng import Stream
from shared_engine.round import Round

_PATIENCE: Final = 12
"""Frames for which a late answer is waited for."""
_HIGH: Final = 10
_HURRIED_REACTION: Final = 6
_CLEARANCE: Final = 4
_SHARE_FOR_LOOKING_AHEAD: Final = 8
_LONG_CHAIN_PUYOS: Final = 20
_WHIMS: Final = 1 << 32


class Style(NamedTuple):
    mind: Mind | None
    """With none, it plays by instinct."""
    pace: Pace = Pace()
    slips: int = 0
    """The percentage of pairs that end up a column or a turn away from where it meant."""


class Cpu:
    def __init__(self, style: Style, chance: Stream, thinker: Thinker) -> None:
        self._style = style
        self._chance = chance
        self._thinker = thinker
        self._puyos = self._pairs_spent = 0
        self._pair: Pair | None = None
        self._hands: Hands | None = None
        self._answer: Answer | None = None
        self._ahead: tuple[Field, Answer] | None = None
        """For the next pair, if it comes on that field."""

    def press(self, round_: Round, seat: int) -> int:
        lane = round_.lanes[seat]
        if not isinstance(lane.board, PuyoBoard) or not (pair := lane.board.pair):
            return 0
        if pair is not self._pair:
            self._take_up(pair, look(round_, seat))
        if self._hands:
            return self._hands.press(lane.frame + 1)
        age, pace, high = lane.frame - self._sight.frame, self._style.pace, max(pair.heights)
        reaction = min(pace.reaction, _HURRIED_REACTION) if high >= _HIGH else pace.reaction
        if age < reaction:
            return 0
        if self._answer and not self._answer.done() and age < reaction + _PATIENCE:
            return DOWN * (not pace.linger and pair.row > high + _CLEARANCE)
        self._hands = Hands(pace, pair, self._ranking())
        buttons = self._hands.press(lane.frame + 1)
        if self._slow_thinker and self._style.mind and self._hands.move is not None:
            self._look_ahead(self._style.mind, self._hands.move)
        return buttons

    def _take_up(self, pair: Pair, sight: Sight) -> None:
        puyos = sum(pair.heights)
        self._pairs_spent = 0 if puyos < self._puyos - _LONG_CHAIN_PUYOS else self._pairs_spent + 1
        self._pair, self._puyos, self._sight, self._hands = pair, puyos, sight, None
        self._moves = tuple(routes(pair, sight.frame + 1, self._style.pace.gap))
        self._answer = self._ask(self._style.mind, sight, self._moves) if self._style.mind else None
        self._slow_thinker = bool(self._answer and not self._answer.done())

    def _ask(self, mind: Mind, sight: Sight, moves: tuple[int, ...]) -> Answer:
        whim = self._chance.below(_WHIMS)
        return self._thinker.ask(Question(mind, sight, moves, whim, self._pairs_spent))

    def _look_ahead(self, mind: Mind, move: int) -> None:
        """A quick answer for the next pair, from two pairs, in case the full one is late."""
        view = self._sight.own.after(self._sight.own.chain_of(move))
        quick = mind._replace(nodes=mind.nodes // _SHARE_FOR_LOOKING_AHEAD)
        self._ahead = (
            view.field,
            self._ask(quick, Sight(view, frame=self._sight.frame), moves_on(view)),
        )

    def _ranking(self) -> list[int]:
        """The full answer, or else the quick one, or else instinct."""
        view, (expected, ahead) = self._sight.own, self._ahead or (None, None)
        ranking: list[int] = []
        for answer in filter(None, (self._answer, ahead)):
            usable = answer is self._answer or expected == view.field
            if not answer.cancel() and answer.done() and usable:
                ranking = ranking or answer.result()
        self._ahead = None
        if len(ranking) < len(self._moves):
            ranking = ranking + rank_by_instinct(view, self._moves)
        if self._chance.below(100) < self._style.slips:
            return self._chance.shuffled(_beside(ranking[0])) + ranking
        return ranking


def _beside(move: int) -> list[int]:
    x, rotation = PLACEMENTS[move]
    near = [(x - 1, rotation), (x + 1, rotation), (x, (rotation + 1) % 4), (x, (rotation - 1) % 4)]
    return [index for index, placement in enumerate(PLACEMENTS) if placement in near]
