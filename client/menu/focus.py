"""The one focus layer: mouse, keys and pad all move the same focus over the same widgets."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, Final

import pygame

from client.drawing.style import EDGE, HEIGHT, PANEL, box
from client.input.bindings import Intent
from client.menu.text_field import TextField
from client.menu.widgets import Button, Dropdown, Widget

_DIRECTIONS: Final = {
    Intent.UP: (0, -1),
    Intent.DOWN: (0, 1),
    Intent.LEFT: (-1, 0),
    Intent.RIGHT: (1, 0),
}
_OPTION_HEIGHT: Final = 48
_NARROWEST_OPTION: Final = 300


class Menu:
    def __init__(self) -> None:
        self.typing_in: TextField | None = None
        self._widgets: Sequence[Widget] = ()
        self._focus: Hashable = None
        self._open: Dropdown[Any] | None = None

    @property
    def focused(self) -> Widget | None:
        widgets = self._reachable()
        return next((w for w in widgets if w.identity == self._focus), next(iter(widgets), None))

    def show(self, widgets: Sequence[Widget]) -> None:
        """Take this frame's widgets. The first has the focus until another is given it."""
        self._widgets = widgets
        if not widgets:
            self._focus = self._open = None
        focused = self.focused
        field = focused if isinstance(focused, TextField) else None
        if field is not self.typing_in:
            if self.typing_in:
                self.typing_in.end_typing()
            if field:
                field.begin_typing()
            self.typing_in = field

    def obey(self, intent: Intent) -> bool:
        """Return whether the menu had a use for it."""
        focused = self.focused
        if focused is None:
            return False
        match intent:
            case Intent.CONFIRM:
                self._activate(focused)
            case Intent.BACK if self._open:
                self._close()
            case Intent.NEXT | Intent.PREVIOUS:
                order = sorted(self._reachable(), key=lambda w: (w.rect.top, w.rect.left))
                step = 1 if intent is Intent.NEXT else -1
                self._focus = order[(order.index(focused) + step) % len(order)].identity
            case _ if intent in _DIRECTIONS:
                dx, dy = _DIRECTIONS[intent]
                if not (dx and focused.adjust(dx)):
                    self._focus = _neighbour(focused, self._reachable(), dx, dy).identity
            case _:
                return False
        return True

    def point(self, at: tuple[int, int]) -> None:
        # A nudge of the mouse must not end someone's typing.
        if not self.typing_in and (widget := self._widget_at(at)):
            self._focus = widget.identity

    def click(self, at: tuple[int, int]) -> None:
        if widget := self._widget_at(at):
            self._focus = widget.identity
            if isinstance(widget, Dropdown):
                self._activate(widget)
            else:
                widget.click(at)
        elif self._open:
            self._close()

    def draw(self, surface: pygame.Surface) -> None:
        focused = self.focused
        for widget in self._widgets:
            widget.draw(surface, widget is focused)
        if self._open and focused:
            options = self._reachable()
            box(surface, options[0].rect.union(options[-1].rect).inflate(16, 16), PANEL, EDGE)
            for option in options:
                option.draw(surface, option.identity == focused.identity)

    def _reachable(self) -> Sequence[Widget]:
        if not (dropdown := self._open):
            return self._widgets
        step = _OPTION_HEIGHT + 4
        top = min(dropdown.rect.bottom + 12, HEIGHT - 12 - step * len(dropdown.values))
        width = max(dropdown.rect.width - 16, _NARROWEST_OPTION)
        first = pygame.Rect(dropdown.rect.left + 8, top, width, _OPTION_HEIGHT)
        return [
            Button(first.move(0, step * index), dropdown.name(value), partial(self._pick, value))
            for index, value in enumerate(dropdown.values)
        ]

    def _widget_at(self, at: tuple[int, int]) -> Widget | None:
        return next((widget for widget in self._reachable() if widget.rect.collidepoint(at)), None)

    def _activate(self, widget: Widget) -> None:
        if not isinstance(widget, Dropdown):
            widget.activate()
        elif widget.values:
            self._open = widget
            self._focus = self._reachable()[widget.values.index(widget.value)].identity

    def _pick(self, value: object) -> None:
        if dropdown := self._open:
            self._close()
            dropdown.choose(value)

    def _close(self) -> None:
        self._focus, self._open = self._open and self._open.identity, None


def _neighbour(start: Widget, widgets: Sequence[Widget], dx: int, dy: int) -> Widget:
    """The nearest widget that way. Up and down wrap round; left and right keep to the row."""

    def distance(widget: Widget) -> tuple[bool, int, int]:
        across, down = widget.rect.centerx - start.rect.centerx, widget.rect.top - start.rect.top
        ahead = across * dx + down * dy
        return ahead <= 0, ahead, abs(across)

    def level(widget: Widget) -> bool:
        return widget.rect.top < start.rect.centery < widget.rect.bottom

    if dx:
        candidates = [widget for widget in widgets if level(widget) and not distance(widget)[0]]
    else:
        candidates = [widget for widget in widgets if not level(widget)]
    return min(candidates, key=distance, default=start)
