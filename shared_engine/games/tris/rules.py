"""Tris's rules record and its preset."""

from typing import Annotated, Final

from msgspec import Meta

from shared_engine.controller import AutoRepeat
from shared_engine.games.tris.board import TrisBoard
from shared_engine.registry import RulesRecord


class TrisRules(RulesRecord, frozen=True, kw_only=True, tag="tris/1"):
    offset: bool = True
    garbage_a_row: Annotated[int, Meta(ge=1, le=30)] = 4
    """The puyos in the signal that one row is worth, sent or received."""

    def new_board(self, seed: int, handicap: int, auto_repeat: AutoRepeat) -> TrisBoard:
        return TrisBoard(self, seed, handicap, auto_repeat)


PRESETS: Final = {"tris": TrisRules()}
