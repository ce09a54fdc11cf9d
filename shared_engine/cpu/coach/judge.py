"""Sets a played move against the best that the search finds. Importing it imports numba.

A beam soon drops the first moves that look poor, and so says little about them. So one search only
names rivals, and then each move gets a search to itself, through the same guessed futures.
"""

from typing import Final

import numpy as np

from shared_engine.cpu import tactics
from shared_engine.cpu.coach.findings import Effect, Finding, Mistake, Reason
from shared_engine.cpu.coach.turns import Turn
from shared_engine.cpu.hands import moves_on
from shared_engine.cpu.kernel.beam import Floats
from shared_engine.cpu.mind import Mind, Question
from shared_engine.cpu.outlook import Outlook
from shared_engine.cpu.weights import SHIPPED
from shared_engine.games.puyo.field import COLUMNS

_WEIGHTS: Final = SHIPPED.changed({"reluctance": 0})
"""That weight keeps a CPU building; here a chain is worth the same whenever it is seen."""
_GLANCE: Final = Mind(8_000, horizon=10, weights=_WEIGHTS)
_STUDY: Final = Mind(30_000, weights=_WEIGHTS)
_RIVALS: Final = 2
_LEAST_COST: Final = 1.0
_READINESS: Final = 0.5
"""For each link that could be fired soon, as a chain that must be dug out answers no attack."""
_HOPELESS: Final = 8.0
"""In links. Beyond about this far short of an attack, one defeat is as bad as another."""
_MAIN_CHAIN_LINKS: Final = 4
_LINKS_LOST: Final = 2


def judge(turn: Turn) -> Finding:
    played = _effect(turn, turn.played)
    ranking = np.argsort(-_worths(turn, turn.moves, _GLANCE), kind="stable").tolist()
    rivals = [move for move in ranking if move in turn.moves][:_RIVALS]
    if set(turn.landing(rivals[0])) == set(turn.landing(turn.played)):
        return Finding(played)
    effects = (_effect(turn, move) for move in rivals)
    glanced, better = max((_worth(turn, effect, _GLANCE), effect) for effect in effects)
    if glanced - _worth(turn, played, _GLANCE) < _LEAST_COST or _is_a_sound_attack(turn):
        return Finding(played)
    # The best of several guesses flatters itself, so the cost comes of a fresh and longer look.
    cost = _worth(turn, better, _STUDY) - _worth(turn, played, _STUDY)
    if cost < _LEAST_COST or better.fatal:
        return Finding(played)
    return Finding(played, Mistake(better, cost, _reason(turn, played, better)))


def _effect(turn: Turn, move: int) -> Effect:
    chain = turn.sight.own.chain_of(move)
    view = turn.sight.own.after(chain)
    if view.dead:
        return Effect(move, len(chain.links), 0, fatal=True)
    arsenal = Outlook(view, moves_on(view), _GLANCE, turn.frame).arsenal
    potential = int(arsenal.strikes["links"].max(initial=arsenal.links))
    return Effect(move, len(chain.links), potential, fatal=False)


def _worths(turn: Turn, moves: tuple[int, ...], mind: Mind) -> Floats:
    """By move: the links that it leads to, less any attack that they must cancel."""
    sight = turn.sight
    harassment = tactics.harassment(sight, mind.weights.tactics)
    outlook = Outlook(sight.own, moves, mind, sight.frame)
    credit, _ = outlook.search(sight.threat, sight.frame, harassment=harassment)
    eased = np.where(credit < 0, _HOPELESS * np.tanh(credit / _HOPELESS), credit)
    return np.asarray(eased.mean(axis=0))


def _worth(turn: Turn, effect: Effect, mind: Mind) -> float:
    return float(_worths(turn, (effect.move,), mind)[effect.move]) + _READINESS * effect.links


def _is_a_sound_attack(turn: Turn) -> bool:
    """A short chain is no waste if the opponent cannot answer it."""
    sight, moves = turn.sight, (turn.played,)
    if not sight.other:
        return False
    own = Outlook(sight.own, moves, _STUDY, sight.frame)
    return tactics.attack(own, sight.other, Question(_STUDY, sight, moves, sight.frame)) is not None


def _reason(turn: Turn, played: Effect, better: Effect) -> Reason:
    """The first that applies."""
    attacked = turn.sight.threat.garbage >= COLUMNS and turn.sight.own.rules.offset
    lost = better.links - played.links >= _LINKS_LOST
    held = better.potential >= _MAIN_CHAIN_LINKS and lost
    applies = {
        Reason.TOPPED_OUT: played.fatal,
        Reason.LEFT_UNANSWERED: attacked and better.fired and not played.fired,
        Reason.ANSWERED_SHORT: attacked and 0 < played.fired < better.links,
        Reason.FIRED_EARLY: played.fired >= _MAIN_CHAIN_LINKS and not better.fired,
        Reason.BROKE_THE_CHAIN: played.fired and held,
        Reason.HELD_TOO_LONG: better.fired >= _MAIN_CHAIN_LINKS and not played.fired,
        Reason.COVERED_THE_TRIGGER: held,
        Reason.UNREADY: turn.sight.threat.garbage >= COLUMNS,
    }
    return next((reason for reason, so in applies.items() if so), Reason.BUILT_LESS)
