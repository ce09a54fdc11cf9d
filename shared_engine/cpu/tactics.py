"""When to stop building and attack: to finish the opponent, to harass them, or to clear the field.

Each chain that the pairs in sight can fire is set against what the opponent could fire before its
garbage falls. Time that they spend in a chain of their own is time that they do not have.
"""

from typing import Final

import numpy as np

from shared_engine.cpu.hands import moves_on
from shared_engine.cpu.kernel.beam import Floats, Harassment
from shared_engine.cpu.kernel.strikes import Strikes
from shared_engine.cpu.mind import Question
from shared_engine.cpu.outlook import Outlook
from shared_engine.cpu.sight import Sight, Threat, View
from shared_engine.cpu.weights import Tactics, Weights
from shared_engine.games.puyo.board import MAX_GARBAGE_A_TURN
from shared_engine.games.puyo.field import COLUMNS, Puyo

_FRAMES_A_PAIR: Final = 38
_SAFETY_FRAMES: Final = 8
_FINISHED: Final = 54
_FINISHING: Final = 8
"""Puyos in a chain that its owner would be glad to fire, and in its last stretch."""
_HORIZON: Final = 12
_SHARE_FOR_THE_OPPONENT: Final = 2


def in_a_fight(weights: Weights) -> Weights:
    nerve, tactics = weights.nerve, weights.tactics
    full_at = nerve.full_at + tactics.holding
    return weights._replace(nerve=nerve._replace(power=tactics.force, full_at=full_at))


def harassment(sight: Sight, tactics: Tactics) -> Harassment:
    """It covers what they have built, unless that is finished and they can fire it."""
    if not sight.other or sight.threat.garbage > MAX_GARBAGE_A_TURN:
        return Harassment()
    field = sight.other.field
    covered = field.planes[Puyo.GARBAGE].bit_count() + sight.lead
    built = sum(field.heights()) + sight.lead - covered
    ripeness = max(0.0, 1 - ((built - tactics.ripe_at) / max(tactics.ripe_within, 1.0)) ** 2)
    a_row = max(0.0, tactics.harass * ripeness + tactics.pressing * min(covered / COLUMNS, 4.0))
    a_row *= min(1.0, max(0.0, (_FINISHED - built) / _FINISHING))
    return Harassment(a_row / COLUMNS, COLUMNS * tactics.enough - sight.lead)


def attack(own: Outlook, other_view: View, question: Question) -> int | None:
    """The first move of an attack that is worth making."""
    sight, mind, tactics = question.sight, question.mind, question.mind.weights.tactics
    strikes = _in_time(own, sight.threat)
    sent = own.garbage(strikes["score"]) + sight.lead - sight.threat.garbage * own.view.rules.offset
    strikes, sent = strikes[sent >= 0], sent[sent >= 0]
    if not len(strikes):
        return None
    guess = mind._replace(nodes=mind.nodes // _SHARE_FOR_THE_OPPONENT, futures=2, slowness=1.0)
    other = Outlook(other_view, moves_on(other_view), guess._replace(horizon=_HORIZON), sight.frame)
    pairs = np.clip((strikes["ends"] - other_view.busy) // _FRAMES_A_PAIR + 1, 0, _HORIZON)
    lethal = other.room + COLUMNS * tactics.overkill

    def judge(answers: Floats) -> int | None:
        answer = answers[pairs] * other_view.rules.offset
        finishing = sent - tactics.caution * answer >= lethal
        if finishing.any() and sight.lead - tactics.caution * answers[-1] < lethal:
            return int(strikes[finishing][np.argmin(strikes["ends"][finishing])]["first"])
        merit = (
            tactics.hit * (_rows(sent - answer) - _rows(sight.lead - answer))
            + tactics.all_clear * strikes["all_clear"]
            - tactics.loss * np.maximum(0, own.arsenal.promise - strikes["promise_left"])
            - tactics.wait * strikes["ply"]
        )
        return int(strikes[np.argmax(merit)]["first"]) if merit.max() > tactics.threshold else None

    certain = _certain_answers(other)
    # To guess at their later pairs takes a search, which can only make an attack look worse.
    if judge(certain) is None:
        return None
    return judge(np.maximum(certain, _likely_answers(other, question.whim)))


def _rows(garbage: Floats) -> Floats:
    return np.clip(garbage, 0, MAX_GARBAGE_A_TURN + COLUMNS) / COLUMNS


def _in_time(own: Outlook, threat: Threat) -> Strikes:
    """Those that no garbage can land before."""
    strikes = own.arsenal.strikes
    if not threat.garbage:
        return strikes
    deadline = threat.first_at
    return np.extract(
        (strikes["ply"] == 0) | (strikes["begins"] + _SAFETY_FRAMES < deadline), strikes
    )


def _certain_answers(other: Outlook) -> Floats:
    """The most garbage that they can make with no pair, with one, with two and so on."""
    strikes, scores = other.arsenal.strikes, np.zeros(_HORIZON + 1)
    np.maximum.at(scores, strikes["ply"] + 1, strikes["score"])
    return other.garbage(np.maximum.accumulate(scores))


def _likely_answers(other: Outlook, whim: int) -> Floats:
    _, by_future = other.search(Threat(), whim)
    scores = np.maximum.accumulate(by_future, axis=1).mean(axis=0)
    return other.garbage(np.pad([0, *scores], (0, _HORIZON - len(scores)), "edge"))
