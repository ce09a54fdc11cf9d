"""A Puyo board: its well, its puyos, the pair in play and the next two."""

from typing import Final

import pygame

from client.drawing import puyo_motion, sprites
from client.drawing.lettering import write
from client.drawing.puyo_motion import FLASH_FRAMES, Body
from client.drawing.style import BAD, GOLD, INK, PAPER
from client.text import tr
from shared_engine.games.puyo import timing
from shared_engine.games.puyo.board import PuyoBoard
from shared_engine.games.puyo.events import Popped
from shared_engine.games.puyo.field import COLUMNS, VISIBLE_ROWS
from shared_engine.games.puyo.pair import Pair

CELL: Final = 48
_STRIPE: Final = (21, 26, 48)
_STEPS: Final = ((1, 0), (-1, 0), (0, 1), (0, -1))


def draw_field(well: pygame.Surface, board: PuyoBoard, frame: int) -> None:
    well.fill(INK)
    for x in range(0, COLUMNS, 2):
        well.fill(_STRIPE, (x * CELL, 0, CELL, well.height))
    for x in board.rules.death_columns:
        write(well, "\N{MULTIPLICATION SIGN}", _centre(x, VISIBLE_ROWS + 0.06), 40, BAD)
    if board.holds_all_clear:
        write(well, tr("match.all_clear"), (well.width / 2, 2.5 * CELL), 38, GOLD, outlined=True)

    bodies = puyo_motion.bodies(board, frame)
    merging = {(b.x, b.row): b.puyo for b in bodies if b.merges and b.row <= VISIBLE_ROWS}
    jolt = puyo_motion.shake(board, frame)
    for body in bodies:
        joins = frozenset(
            (dx, dy)
            for dx, dy in _STEPS
            if (body.x, body.row) in merging
            and merging.get((body.x + dx, body.row - dy)) is body.puyo
        )
        _draw_body(well, body, joins, _centre(body.x, body.row - jolt))
    if board.pair:
        _draw_pair(well, board.pair)
    if isinstance(board.animation, Popped):
        _draw_chain_count(well, board.animation, frame - board.animation.frame)


def draw_next(surface: pygame.Surface, board: PuyoBoard, area: pygame.Rect) -> None:
    top = area.top
    for (axis, child), size in zip(board.next_pairs, (CELL, 34), strict=True):
        for kind in (child, axis):
            surface.blit(sprites.puyo(kind, size), (area.centerx - size // 2, top))
            top += size
        top += 12


def _centre(x: float, row: float) -> tuple[float, float]:
    return (x + 0.5) * CELL, (VISIBLE_ROWS - row + 0.5) * CELL


def _draw_body(
    well: pygame.Surface, body: Body, joins: sprites.Joins, centre: tuple[float, float]
) -> None:
    image = (sprites.flashing if body.flashing else sprites.puyo)(body.puyo, CELL, joins)
    rect = image.get_rect(center=centre)
    if body.squash:
        size = CELL * (1 + body.squash / 2), CELL * (1 - body.squash)
        image = pygame.transform.smoothscale(image, size)
        rect = image.get_rect(midbottom=rect.midbottom)
    elif body.burst:
        image = pygame.transform.smoothscale_by(image, max(0.0, 1 - 2.5 * body.burst))
        rect = image.get_rect(center=centre)
        for angle in range(15 + 20 * body.x, 375 + 20 * body.x, 60):
            spark = pygame.Vector2(CELL * body.burst**0.5, 0).rotate(angle) + centre
            pygame.draw.aacircle(well, sprites.PUYO_COLOURS[body.puyo], spark, 8 * (1 - body.burst))
    well.blit(image, rect)


def _draw_pair(well: pygame.Surface, pair: Pair) -> None:
    for x, row, kind in pair.landing():
        pygame.draw.aacircle(well, sprites.PUYO_COLOURS[kind], _centre(x, row), 7)
    sunk = pair.progress / timing.FALL
    for x, row, kind in pair.cells():
        image = sprites.puyo(kind, CELL)
        well.blit(image, image.get_rect(center=_centre(x, row - sunk)))
    ring = pygame.Rect(0, 0, CELL, CELL).move_to(center=_centre(pair.x, pair.row - sunk))
    pygame.draw.rect(well, PAPER, ring, 2, border_radius=19)


def _draw_chain_count(well: pygame.Surface, event: Popped, age: int) -> None:
    if event.link.number > 1 and age >= FLASH_FRAMES // 2:
        top = max(cell.row for cell in event.link.vanished.cells())
        y = max(CELL, _centre(0, top + 1.2)[1] - age / 3)
        text = tr("match.chain", links=event.link.number)
        write(well, text, (well.width / 2, y), 40, GOLD, width=well.width - 16, outlined=True)
