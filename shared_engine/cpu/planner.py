"""Answers a question with the moves in order of merit. Importing it imports numba."""

from typing import Final

import numpy as np

from shared_engine.cpu import tactics
from shared_engine.cpu.kernel import cache
from shared_engine.cpu.mind import Mind, Question
from shared_engine.cpu.outlook import Outlook
from shared_engine.cpu.sight import Sight, Threat, View
from shared_engine.games.puyo.board import MAX_GARBAGE_A_TURN
from shared_engine.games.puyo.field import Field, Puyo
from shared_engine.games.puyo.rules import PuyoRules
from shared_engine.seats import NO_HANDICAP

_HEAVY_ATTACK: Final = 18
_PATIENT_PAIRS: Final = 46
_IMPATIENCE: Final = 0.5
_OPENING_WHIMSY: Final = 8.0
_LAST_MOMENTS: Final = 120
"""In frames."""


def plan(question: Question) -> list[int]:
    mind, sight, moves = question.mind, question.sight, question.moves
    if mind.fights and sight.other:
        mind = mind._replace(weights=tactics.in_a_fight(mind.weights))
    elif mind.weights_alone:
        mind = mind._replace(weights=mind.weights_alone)
    own = Outlook(sight.own, moves, mind, sight.frame)
    if not mind.fights:
        sight = _as_a_builder_sees(sight, own)
    if sight.other and (strike := tactics.attack(own, sight.other, question)) is not None:
        return [strike]
    merits = _merits(own, sight, question)
    return sorted(moves, key=lambda move: -merits[move])


def warm_up() -> None:
    """Compile both searches, or load them, so that no move has to wait for that."""
    pairs = ((Puyo.RED, Puyo.RED),) * 3
    view = View(PuyoRules(), NO_HANDICAP, Field(), pairs)
    with cache.turn_to_compile():
        plan(Question(Mind(nodes=100), Sight(view, view), (0,), 0))


def _as_a_builder_sees(sight: Sight, own: Outlook) -> Sight:
    """With no opponent, and no garbage unless it would bury the field."""
    burying = sight.threat.garbage >= min(MAX_GARBAGE_A_TURN, own.room)
    return Sight(sight.own, threat=sight.threat if burying else Threat())


def _merits(own: Outlook, sight: Sight, question: Question) -> list[float]:
    nerve, threat, whim = own.mind.weights.nerve, sight.threat, question.whim
    premium = nerve.certainty * max(0.0, sum(own.heights) - nerve.full_at)
    # Or it could tidy a full field with small pops for ever, for the sake of one more link.
    premium += _IMPATIENCE * max(0, question.pairs_spent - _PATIENT_PAIRS)
    if threat.garbage >= _HEAVY_ATTACK:
        premium += nerve.doubt * _LAST_MOMENTS / max(threat.falls_at, _LAST_MOMENTS)
    harassment = tactics.harassment(sight, own.mind.weights.tactics)
    credit, _ = own.search(threat, whim, premium, harassment)
    floored = np.maximum(credit, credit.max(axis=1, keepdims=True) - nerve.regret)
    # Any first moves will do, and different ones make different games.
    whimsy = _OPENING_WHIMSY if sight.own.field.empty else 1e-9
    coin = np.random.default_rng(whim).random(credit.shape[1])
    return list((floored + 1e-3 * credit).mean(axis=0) + whimsy * coin)
