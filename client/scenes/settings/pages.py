"""The settings. Each change takes effect, and is saved, at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, get_args

from msgspec.structs import replace

from client.drawing import characters
from client.drawing.canvas import Canvas
from client.drawing.lettering import placard, write
from client.drawing.plates import box
from client.drawing.style import BAD, INK, MIDDLE, MUTED
from client.menu.options import Option, Slider, line_place
from client.menu.widgets import Button, Widget, place
from client.scenes.paged import PagedScene, Pages
from client.scenes.scene import Scene, Stage
from client.scenes.settings.controls_page import ControlsPage
from client.scenes.settings.player import PlayerScene
from client.settings import Language, Palette
from client.text import sentence, tr
from client.text.names import frames_name, language_name, percent_name, switch_name
from shared_engine.errors import printable
from shared_engine.games.puyo.field import Puyo

_SWITCH: Final = (False, True)
_GENERAL, _DISPLAY, _SOUND, _CONTROLS, _HANDLING = range(5)


class SettingsScene(PagedScene):
    def __init__(self, stage: Stage, parent: Scene | None = None) -> None:
        super().__init__(stage, parent)
        self._controls = ControlsPage(stage, self.games[0])

    def pages(self) -> Pages:
        return {
            tr("settings.general"): self._general,
            tr("settings.display"): self._display,
            tr("settings.sound"): self._sound,
            tr("settings.controls"): self._controls.widgets,
            tr("settings.handling"): self._handling,
        }

    def draw(self, canvas: Canvas) -> None:
        self.heading = tr("title.settings")
        super().draw(canvas)
        if self.page == _GENERAL and (fault := self.stage.settings.fault):
            placard(canvas, sentence(fault), 1000, 18, BAD, center=(MIDDLE, 480))
        elif self.page == _GENERAL:
            write(canvas, tr("settings.file"), (MIDDLE, 470), 18, MUTED)
            write(canvas, printable(str(self.stage.settings.path)), (MIDDLE, 500), 18)
        elif self.page == _DISPLAY:
            strip = place(line_place(4).top + 6, 560, height=96)
            box(canvas, strip, INK, radius=30)
            for kind in Puyo:
                image = characters.puyo(kind, canvas.px(72), canvas.palette)
                canvas.put(image, (MIDDLE + 86 * kind - 215, strip.centery))
        elif self.page == _CONTROLS:
            self._controls.draw(canvas)

    def leave(self) -> None:
        self.stage.devices.stop_listening()

    def _general(self) -> list[Widget]:
        stage = self.stage
        player = place(line_place(2).top + 16, 420)
        return [
            self._option(0, "language", get_args(Language), language_name),
            self._option(1, "display.network"),
            Button(player, tr("profile.heading"), lambda: stage.go(PlayerScene(stage, self))),
        ]

    def _display(self) -> list[Widget]:
        return [
            self._option(0, "display.fullscreen"),
            self._option(1, "display.vsync"),
            self._option(2, "display.reduced_motion"),
            self._option(3, "display.palette", get_args(Palette), lambda it: tr(f"palette.{it}")),
        ]

    def _sound(self) -> list[Widget]:
        return [
            self._option(index, f"volume.{name}", range(0, 101, 5), percent_name, Slider)
            for index, name in enumerate(("music", "effects", "opponent"))
        ]

    def _handling(self) -> list[Widget]:
        return [
            self._option(0, "auto_repeat.delay", range(1, 21), frames_name),
            self._option(1, "auto_repeat.interval", range(1, 11), frames_name),
            self._option(2, "pad.dead_zone", range(5, 91, 5), percent_name, Slider),
            self._option(3, "pad.diagonals"),
            self._option(4, "pad.without_focus"),
        ]

    def _option(
        self,
        line: int,
        key: str,
        values: Sequence[Any] = _SWITCH,
        name: Callable[[Any], str] = switch_name,
        kind: type[Option[Any]] = Option,
    ) -> Widget:
        """`key` is the setting's in the file."""
        table, _, field = key.rpartition(".")
        settings = self.stage.settings.now
        value = getattr(getattr(settings, table) if table else settings, field)
        offered = values if value in values else sorted([*values, value])
        label, about = tr(f"option.{field}"), tr(f"option_about.{field}")
        change = partial(self._change, table, field)
        return kind(line_place(line), label, offered, value, name, change, about)

    def _change(self, table: str, field: str, value: object) -> None:
        settings = self.stage.settings
        if table:
            field, value = table, replace(getattr(settings.now, table), **{field: value})
        settings.change(**{field: value})
