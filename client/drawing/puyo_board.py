"""A Puyo board: its puyos, the pair in play, where that will land, and the next two."""

from collections.abc import Iterator
from typing import Final

import pygame

from client.drawing import characters, puyo_motion
from client.drawing.arena import Side
from client.drawing.canvas import Canvas
from client.drawing.faces import Mood
from client.drawing.icons import ring
from client.drawing.puyo_motion import Body
from client.drawing.style import CELL, PAPER
from shared_engine.games.puyo import timing
from shared_engine.games.puyo.board import PuyoBoard
from shared_engine.games.puyo.field import VISIBLE_ROWS, Puyo
from shared_engine.games.puyo.pair import Pair

_PREVIEW: Final = 22
_LATER_PAIR: Final = 34
_HALO: Final = 62
_BLINK_EVERY: Final = 420
_BLINK_FRAMES: Final = 7


def draw_field(canvas: Canvas, side: Side, board: PuyoBoard, frame: int, mood: Mood) -> None:
    bodies = puyo_motion.bodies(board, frame, calm=canvas.calm)
    merging = {(b.x, b.row): b.puyo for b in bodies if b.merges and b.row <= VISIBLE_ROWS}
    jolt = 0 if canvas.calm else puyo_motion.shake(board, frame)
    with canvas.clipped(side.well):
        if board.pair:
            _draw_halo(canvas, side, board.pair)
        for body in bodies:
            x, row = body.x, body.row
            joins = characters.joins_at(x, row, merging) if body.merges else 0
            blinks = (frame + 61 * x + 149 * row) % _BLINK_EVERY < _BLINK_FRAMES and not canvas.calm
            shown = Mood.BLINKING if blinks and mood is Mood.CALM else mood
            _draw_body(canvas, body, joins, shown, side.cell_centre(x, row - jolt))
        if board.pair:
            _draw_pair(canvas, side, board.pair)


def draw_next(canvas: Canvas, side: Side, board: PuyoBoard) -> None:
    top = side.queue.top + 38
    for (axis, child), size in zip(board.next_pairs, (CELL, _LATER_PAIR), strict=True):
        for kind in (child, axis):
            image = characters.puyo(kind, canvas.px(size), canvas.palette)
            canvas.put(image, (side.queue.centerx, top), "midtop")
            top += size
        top += 10


def sprites(canvas: Canvas) -> Iterator[object]:
    """Makes, one at a time, what a round would otherwise have to make in the middle of play."""
    cell = canvas.px(CELL)
    for kind in Puyo:
        for size in (_PREVIEW, _LATER_PAIR):
            yield characters.puyo(kind, canvas.px(size), canvas.palette)
        for mood in Mood:
            yield characters.puyo(kind, cell, canvas.palette, 0, mood)
        for joins in characters.JOINS if kind is not Puyo.GARBAGE else ():
            yield characters.puyo(kind, cell, canvas.palette, joins)


def _draw_body(
    canvas: Canvas, body: Body, joins: int, mood: Mood, centre: tuple[float, float]
) -> None:
    cell = canvas.px(CELL)
    if body.lit:
        image = characters.glowing(body.puyo, cell, canvas.palette, joins)
    else:
        mood = Mood.STARTLED if body.popping else mood
        image = characters.puyo(body.puyo, cell, canvas.palette, joins, mood)
    if body.squash:
        size = cell * (1 + body.squash / 2), cell * (1 - body.squash)
        foot = centre[0], centre[1] + CELL / 2
        canvas.put(pygame.transform.smoothscale(image, size), foot, "midbottom")
    elif body.burst:
        canvas.put(pygame.transform.smoothscale_by(image, max(0.0, 1 - 4 * body.burst)), centre)
    else:
        canvas.put(image, centre)


def _draw_halo(canvas: Canvas, side: Side, pair: Pair) -> None:
    """It marks the axis, about which the pair turns."""
    at = side.cell_centre(pair.x, pair.row - pair.progress / timing.FALL)
    canvas.put(ring(canvas.px(_HALO), PAPER), at)


def _draw_pair(canvas: Canvas, side: Side, pair: Pair) -> None:
    for cells, size, sunk in (
        (pair.landing(), _PREVIEW, 0.0),
        (pair.cells(), CELL, pair.progress / timing.FALL),
    ):
        for x, row, kind in cells:
            image = characters.puyo(kind, canvas.px(size), canvas.palette)
            canvas.put(image, side.cell_centre(x, row - sunk))
