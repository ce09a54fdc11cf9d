"""A dropdown's list, while it is open."""

from functools import partial
from typing import Any, Final

import pygame

from client.drawing.canvas import Canvas
from client.drawing.plates import panel
from client.drawing.style import HEIGHT, WIDTH
from client.menu.widgets import Action, Button, Dropdown, Widget

_OPTION_HEIGHT: Final = 48
_NARROWEST_OPTION: Final = 320


class DropList:
    def __init__(self, dropdown: Dropdown[Any], close: Action) -> None:
        self.owner = dropdown
        self._close = close

    @property
    def start(self) -> Widget:
        return self.widgets()[self.owner.values.index(self.owner.value)]

    def widgets(self) -> list[Widget]:
        dropdown, step = self.owner, _OPTION_HEIGHT + 6
        top = min(dropdown.rect.bottom + 18, HEIGHT - 16 - step * len(dropdown.values))
        width = max(dropdown.rect.width - 24, _NARROWEST_OPTION)
        left = min(dropdown.rect.left + 12, WIDTH - 20 - width)
        first = pygame.Rect(left, top, width, _OPTION_HEIGHT)
        return [
            Button(first.move(0, step * index), dropdown.name(value), partial(self._pick, value))
            for index, value in enumerate(dropdown.values)
        ]

    @property
    def area(self) -> pygame.Rect:
        options = self.widgets()
        return options[0].rect.union(options[-1].rect).inflate(24, 24)

    def draw(self, canvas: Canvas) -> None:
        panel(canvas, self.area)

    def _pick(self, value: object) -> None:
        self._close()
        self.owner.choose(value)
