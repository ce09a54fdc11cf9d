"""The whole game on one screen."""

from typing import Final

from client.drawing.canvas import Canvas
from client.drawing.lettering import paragraph, shout
from client.drawing.moments import draw_key_line
from client.drawing.plates import box, panel
from client.drawing.style import CELL, INK, MIDDLE, MUTED, PAPER
from client.games import GAMES
from client.menu.widgets import Widget, column, place
from client.scenes.key_help import key_lines
from client.scenes.scene import Scene, Stage
from client.text import tr

_ROWS: Final = 4


class HowToPlay(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.heading = tr("title.how_to_play")

    def widgets(self) -> list[Widget]:
        return column(648, (tr("common.ok"), self.back))

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for index, (topic, draw_lesson) in enumerate(GAMES["puyo"].lessons.items()):
            card = place(112, 384, MIDDLE + 404 * (index - 1), 400)
            panel(canvas, card)
            title = f"{index + 1}. " + tr(f"how_title.{topic}")
            shout(canvas, title, (card.centerx, card.top + 36), 32, width=card.width - 30)
            well = place(card.top + 72, 6 * CELL, card.centerx, _ROWS * CELL)
            box(canvas, well.inflate(12, 12), INK)
            draw_lesson(canvas, well)
            at = card.centerx, well.bottom + 16
            paragraph(canvas, tr(f"how.{topic}"), at, card.width - 36, 19, PAPER)
        strip = place(526, 1192, height=108)
        box(canvas, strip, INK, radius=26, opacity=0.7)
        for index, line in enumerate(key_lines(self.stage)):
            draw_key_line(canvas, line, (200 + 220 * index, strip.top + 26), 210)
        paragraph(canvas, tr("how.rebind"), (980, strip.centery), 440, 18, MUTED, anchor="center")
