"""Beside a well: who plays it, their wins, their tally and their score."""

import math
import zlib
from collections.abc import Iterator
from typing import Final

from client.drawing import characters, icons
from client.drawing.arena import SIDES
from client.drawing.canvas import Canvas, Point
from client.drawing.faces import Mood
from client.drawing.lettering import write
from client.drawing.plates import box
from client.drawing.style import CONTROL, EMBER, INK, PAPER, SEAT_COLOURS
from client.text import tr
from client.text.names import player_name
from shared_engine.board import Tally
from shared_engine.games.puyo.field import Puyo
from shared_engine.match import Match, Player

_PORTRAIT: Final = 108
_CAST: Final = [kind for kind in Puyo if kind is not Puyo.GARBAGE]
_MOST_LANTERNS: Final = 5
_SCORE_DIGITS: Final = 8
_DIGIT_WIDTH: Final = 24


def draw_portrait(
    canvas: Canvas, player: Player, seat: int, at: Point, size: int, mood: Mood = Mood.CALM
) -> None:
    """A name always gets the same character."""
    called = (player.name or player.cpu).encode()
    kind = _CAST[(zlib.crc32(called) if called else 2 * seat) % len(_CAST)]
    hop = 9 * abs(math.sin(6 * canvas.time)) if mood is Mood.HAPPY else 0
    image = characters.puyo(kind, canvas.px(size), canvas.palette, 0, mood)
    canvas.put(image, (at[0], at[1] - hop))


def draw_player(canvas: Canvas, match: Match, seat: int, mood: Mood, *, own: bool) -> None:
    plate, player, colour = SIDES[seat].portrait, match.players[seat], SEAT_COLOURS[seat]
    x = plate.centerx
    draw_portrait(canvas, player, seat, (x, plate.top + 72), _PORTRAIT, mood)
    write(canvas, player_name(player, seat), (x, plate.top + 146), 21, width=plate.width - 10)
    if match.first_to and match.first_to <= _MOST_LANTERNS:
        for index in range(match.first_to):
            lantern = icons.lantern(canvas.px(28), EMBER if index < match.wins[seat] else CONTROL)
            canvas.put(lantern, (x + 25 * index - 12.5 * (match.first_to - 1), plate.top + 180))
    if own:
        tag = plate.move_to(size=(76, 26), center=plate.midtop)
        box(canvas, tag, colour)
        write(canvas, tr("player.you"), tag.center, 16, INK, width=tag.width - 10)


def draw_figures(canvas: Canvas, seat: int, tally: Tally, score: int) -> None:
    side, colour = SIDES[seat], SEAT_COLOURS[seat]
    figures = (tr("tally.best_chain"), tally.best_chain), (tr("tally.sent"), tally.sent)
    for index, (caption, figure) in enumerate(figures):
        x, y, width = side.tally.centerx, side.tally.top + 22 + 66 * index, side.tally.width - 14
        write(canvas, caption, (x, y), 15, colour, width=width)
        write(canvas, f"{figure:,}", (x, y + 30), 30, width=width)
    # A digit at a time: the score changes too often to be set afresh, and must not jiggle.
    digits = f"{min(score, 10**_SCORE_DIGITS - 1):0{_SCORE_DIGITS}}"
    zeros = _SCORE_DIGITS - len(str(score))
    for index, digit in enumerate(digits):
        at = side.score.centerx + _DIGIT_WIDTH * (index - 3.5), side.score.centery
        write(canvas, digit, at, 30, CONTROL if index < zeros else PAPER)


def sprites(canvas: Canvas) -> Iterator[object]:
    for kind in _CAST:
        for mood in Mood:
            yield characters.puyo(kind, canvas.px(_PORTRAIT), canvas.palette, 0, mood)
