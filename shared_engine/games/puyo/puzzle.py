"""A puzzle: a field, a few pairs and a goal, judged by what the board says has happened."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

import msgspec

from shared_engine.games.puyo.board import Phase, PuyoBoard
from shared_engine.games.puyo.events import Locked, Popped, PuyoEvent, Sent
from shared_engine.games.puyo.field import Cell, Field, Link, Puyo
from shared_engine.games.puyo.sequence import Colours


class Turn(NamedTuple):
    """One pair, and what it set off."""

    landed: tuple[Cell, Cell]
    built: Field
    """With the pair in it, before anything pops."""
    links: tuple[Link, ...] = ()
    garbage: int = 0
    """What the chain made, whether or not it went to offset."""

    @property
    def after(self) -> Field:
        return self.links[-1].after if self.links else self.built


def turns_of(events: Iterable[PuyoEvent]) -> list[Turn]:
    turns: list[Turn] = []
    for event in events:
        match event:
            case Locked():
                turns.append(Turn(event.landed, event.before.with_cells(event.landed)))
            case Popped():
                turns[-1] = turns[-1]._replace(links=(*turns[-1].links, event.link))
            case Sent():
                turns[-1] = turns[-1]._replace(garbage=turns[-1].garbage + event.garbage)
    return turns


class Goal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One turn must meet all that is set."""

    links: int = 0
    at_once: int = 0
    """Coloured puyos that pop in one link."""
    all_clear: bool = False
    clear: Puyo | None = None
    """A kind of which none may be left."""
    height: int = 0
    """The highest row that may be built on."""
    garbage: int = 0
    """To be made over all the turns."""

    def met_by(self, turns: Sequence[Turn]) -> bool:
        last = turns[-1]
        return (
            len(last.links) >= self.links
            and max((link.popped for link in last.links), default=0) >= self.at_once
            and (last.after.empty or not self.all_clear)
            and (self.clear is None or not last.after.planes[self.clear])
            and (not self.height or all(max(turn.built.heights()) <= self.height for turn in turns))
            and sum(turn.garbage for turn in turns) >= self.garbage
        )


class Verdict(Enum):
    OPEN = auto()
    SOLVED = auto()
    MISSED = auto()
    """The pairs ran out."""
    BURIED = auto()


class Puzzle(NamedTuple):
    id: str
    """Saved progress goes by it, so it never changes."""
    idea: str
    """The id of the demonstration that teaches it."""
    field: Field
    pairs: tuple[Colours, ...]
    goal: Goal
    answer: tuple[int, ...]
    """A move for each pair."""
    attack: int = 0
    """Garbage that falls after the last pair, unless it is offset."""

    def verdict(self, board: PuyoBoard) -> Verdict:
        """It stays open while a turn is still playing out."""
        if board.phase is Phase.DEAD:
            return Verdict.BURIED
        turns = turns_of(board.events)
        if board.phase is not Phase.CONTROL or not turns:
            return Verdict.OPEN
        if self.goal.met_by(turns):
            return Verdict.SOLVED
        return Verdict.OPEN if len(turns) < len(self.pairs) else Verdict.MISSED
