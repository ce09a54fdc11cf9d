"""The whole game on one screen."""

from typing import Final

import pygame

from client.drawing import characters, icons
from client.drawing.canvas import Canvas
from client.drawing.lettering import paragraph, shout
from client.drawing.moments import draw_key_line
from client.drawing.plates import box, panel
from client.drawing.style import BAD, CELL, INK, MIDDLE, MUTED, PAPER
from client.menu.widgets import Widget, column, place
from client.scenes.key_help import key_lines
from client.scenes.scene import Scene, Stage
from client.text import tr
from shared_engine.games.puyo.field import COLUMNS, Field, Puyo
from shared_engine.games.puyo.notation import parse_field

_CARDS: Final = {
    "pop": parse_field("..R...\n.GRR.Y\nBGGRYY"),
    "chain": parse_field(".G....\n.RG...\nBRG..Y\nBRRGYY"),
    "bury": parse_field("#..#..\n######\n#G###B\nRGYYBB"),
}
_ROWS: Final = 4


class HowToPlay(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.heading = tr("title.how_to_play")

    def widgets(self) -> list[Widget]:
        return column(648, (tr("common.ok"), self.back))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for index, (topic, field) in enumerate(_CARDS.items()):
            card = place(112, 384, MIDDLE + 404 * (index - 1), 400)
            panel(canvas, card)
            title = f"{index + 1}. " + tr(f"how_title.{topic}")
            shout(canvas, title, (card.centerx, card.top + 36), 32, width=card.width - 30)
            well = place(card.top + 72, COLUMNS * CELL, card.centerx, _ROWS * CELL)
            _draw_example(canvas, well, field)
            if topic == "bury":
                canvas.put(icons.sign("cross", canvas.px(28), BAD), _centre(well, 2, _ROWS))
            at = card.centerx, well.bottom + 16
            paragraph(canvas, tr(f"how.{topic}"), at, card.width - 36, 19, PAPER)
        strip = place(526, 1192, height=108)
        box(canvas, strip, INK, radius=26, opacity=0.7)
        for index, line in enumerate(key_lines(self.stage)):
            draw_key_line(canvas, line, (200 + 220 * index, strip.top + 26), 210)
        paragraph(canvas, tr("how.rebind"), (980, strip.centery), 440, 18, MUTED, anchor="center")


def _centre(well: pygame.Rect, x: int, row: int) -> tuple[float, float]:
    return well.left + (x + 0.5) * CELL, well.bottom - (row - 0.5) * CELL


def _draw_example(canvas: Canvas, well: pygame.Rect, field: Field) -> None:
    """What would pop first is lit."""
    box(canvas, well.inflate(12, 12), INK)
    kinds: dict[tuple[int, float], Puyo] = {(x, row): kind for x, row, kind in field.cells()}
    popping = {cell for link in field.resolve()[:1] for cell in link.vanished.cells()}
    for cell in field.cells():
        sprite = characters.glowing if cell in popping else characters.puyo
        image = sprite(
            cell.puyo, canvas.px(CELL), canvas.palette, characters.joins_at(cell.x, cell.row, kinds)
        )
        canvas.put(image, _centre(well, cell.x, cell.row))
