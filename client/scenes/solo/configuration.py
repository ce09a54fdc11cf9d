"""Blast's configuration."""

from functools import partial

from client.drawing.canvas import Canvas
from client.drawing.plates import box
from client.drawing.style import INK
from client.games.blast.blocks import showcase
from client.menu.options import line_place
from client.menu.widgets import Widget, column, place
from client.scenes.rule_values import values_of
from client.scenes.scene import Scene
from client.scenes.settings.lines import blocks_line, setting_line
from client.text import tr
from client.text.rule_names import rule_value_name
from shared_engine.games.blast.rules import BlastRules


class BlastConfiguration(Scene):
    def widgets(self) -> list[Widget]:
        settings = self.stage.settings
        lines = [
            setting_line(
                settings,
                line,
                f"blast.{key}",
                values_of(BlastRules(), key),
                partial(rule_value_name, key),
            )
            for line, key in enumerate(settings.now.blast.__struct_fields__)
        ]
        back = column(642, (tr("common.back"), self.back), width=300)
        return [*lines, blocks_line(settings, len(lines)), *back]

    def draw(self, canvas: Canvas) -> None:
        self.heading = tr("solo.configuration")
        super().draw(canvas)
        strip = place(line_place(3).top + 24, 640, height=130)
        box(canvas, strip, INK, radius=30)
        showcase(canvas, strip.inflate(-40, -34))
