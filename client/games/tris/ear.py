"""What a Tris board sounds like."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import Final

from client.audio.effects.effect import Effect, Kind, Recipe, by_amount, link
from client.audio.synth.instruments import Instrument, taiko, woodblock
from client.audio.synth.phrases import blend, run
from client.audio.synth.scale import pitch_of
from client.audio.synth.waves import Wave
from shared_engine.games.tris.attack import TRIAD
from shared_engine.games.tris.board import TrisBoard
from shared_engine.games.tris.events import Cleared
from shared_engine.games.tris.field import COLUMNS

_FIRST_COMBO_LINK: Final = 4
"""A single is common, so it starts clear of the thud of the drop."""


class TrisSound(Enum):
    DROP = auto()
    SPIN = auto()
    TRIAD = auto()
    BACK_TO_BACK = auto()
    LEVEL = auto()


def _drop(voice: Instrument) -> Wave:
    knock = 0.6 * woodblock(pitch_of("A4"), 0.08)
    return blend(
        0.16, (0, taiko(pitch_of("A2"), 0.14)), (0, knock), (0, 0.4 * voice(pitch_of("A3"), 0.08))
    )


def _triad(voice: Instrument) -> Wave:
    chord = run(voice, "G4 B4 D5", 0.045, 0.55, 1)
    return blend(0.3, (0, 0.8 * taiko(pitch_of("G2"), 0.4)), (0.03, chord))


SOUNDS: Final[Mapping[Enum, Sequence[Recipe]]] = {
    TrisSound.DROP: [_drop],
    TrisSound.SPIN: [lambda voice: run(voice, "D5 E5 G5 A5 B5", 0.028, 0.16, 0.18)],
    TrisSound.TRIAD: [_triad],
    TrisSound.BACK_TO_BACK: [lambda voice: run(voice, "D6 A5 D6", 0.11, 0.3, 0.14)],
    TrisSound.LEVEL: [lambda voice: run(voice, "D5 G5 A5 D6", 0.09, 0.3, 0.18)],
}


class TrisEar:
    """Implements `BoardEar`."""

    def __init__(self, board: TrisBoard) -> None:
        self._before = board.copy()

    def hear(self, board: TrisBoard, frames: range) -> list[Effect]:
        effects = list(_changes(self._before, board))
        self._before = board.copy()
        if (lock := board.last_lock) and lock.frame in frames:
            effects.append(Effect(TrisSound.DROP if lock.dropped else Kind.LAND))
        if (cleared := board.last_clear) and cleared.frame in frames:
            effects += _of_clear(cleared)
        if (rise := board.last_rise) and rise.frame in frames:
            effects.append(by_amount(Kind.GARBAGE_FALLS, rise.rows * COLUMNS))
        return effects


def _changes(before: TrisBoard, now: TrisBoard) -> Iterator[Effect]:
    if now.level > before.level:
        yield Effect(TrisSound.LEVEL)
    if before.piece and now.piece and before.pieces_dealt == now.pieces_dealt:
        if before.piece.rotation != now.piece.rotation:
            yield Effect(Kind.TURN)
        elif before.piece.x != now.piece.x:
            yield Effect(Kind.MOVE)


def _of_clear(event: Cleared) -> Iterator[Effect]:
    clear = event.clear
    yield link(_FIRST_COMBO_LINK + clear.combo - 1)
    for kind, applies in (
        (TrisSound.SPIN, clear.spin),
        (TrisSound.TRIAD, clear.lines == TRIAD),
        (TrisSound.BACK_TO_BACK, clear.back_to_back),
        (Kind.ALL_CLEAR, clear.all_clear),
        (Kind.OFFSET, event.offset > 0),
    ):
        if applies:
            yield Effect(kind)
    if event.garbage > event.offset:
        yield by_amount(Kind.ATTACK, event.garbage - event.offset)
