"""Widgets say what they look like and do. Which one has the focus is the menu's business."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, Generic, Self, TypeVar

import pygame

from client.drawing.lettering import write
from client.drawing.style import CONTROL, GOLD, INK, MIDDLE, MUTED, PANEL, PAPER, Colour, box

ROW_HEIGHT: Final = 56
ROW_STEP: Final = 68

_Value = TypeVar("_Value")


def place(y: int, width: int = 360, x: int = MIDDLE, height: int = ROW_HEIGHT) -> pygame.Rect:
    """A row's place, by the middle of its top edge."""
    return pygame.Rect(x - width // 2, y, width, height)


@dataclass
class Widget:
    rect: pygame.Rect
    label: str

    @property
    def identity(self) -> Hashable:
        """What makes this the same widget from one frame to the next."""
        return self.rect.topleft

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        raise NotImplementedError

    def activate(self) -> None:
        pass

    def click(self, _at: tuple[int, int]) -> None:
        self.activate()

    def adjust(self, _step: int) -> bool:
        """Take a press of left or right, or return False to let it move the focus."""
        return False

    def _draw_caption(self, surface: pygame.Surface) -> None:
        at = self.rect.left + 6, self.rect.top - 18
        write(surface, self.label, at, 19, MUTED, anchor="midleft", width=self.rect.width)


@dataclass
class Button(Widget):
    action: Callable[[], object]

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        box(surface, self.rect, GOLD if focused else CONTROL)
        _write_inside(surface, self.rect, self.label, INK if focused else PAPER, 24)

    def activate(self) -> None:
        self.action()


@dataclass
class Tab(Button):
    chosen: bool

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        if self.chosen:
            underline = place(self.rect.bottom + 5, self.rect.width - 60, self.rect.centerx, 5)
            box(surface, underline, GOLD)


@dataclass
class Line(Button):
    """A line of a table: texts, each with its width."""

    cells: Sequence[tuple[str, int]]

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        box(surface, self.rect, GOLD if focused else PANEL)
        left, colour = self.rect.left + 30, INK if focused else PAPER
        for text, width in self.cells:
            at = left, self.rect.centery - 1
            write(surface, text, at, 21, colour, anchor="midleft", width=width - 14)
            left += width


@dataclass
class Choice(Widget, Generic[_Value]):
    values: Sequence[_Value]
    value: _Value
    name: Callable[[_Value], str]
    choose: Callable[[_Value], object]

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        self._draw_caption(surface)
        box(surface, self.rect, PANEL, GOLD if focused else CONTROL)
        _write_inside(surface, self.rect, self.name(self.value), PAPER, 88)


class Dropdown(Choice[_Value]):
    """The menu opens its list."""

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        _draw_arrow(surface, (self.rect.right - 26, self.rect.centery), 90, focused)


class Stepper(Choice[_Value]):
    """Left and right step through values that have an order."""

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        super().draw(surface, focused)
        _draw_arrow(surface, (self.rect.left + 26, self.rect.centery), 180, focused)
        _draw_arrow(surface, (self.rect.right - 26, self.rect.centery), 0, focused)

    def activate(self) -> None:
        self.adjust(1)

    def click(self, at: tuple[int, int]) -> None:
        self.adjust(-1 if at[0] < self.rect.centerx else 1)

    def adjust(self, step: int) -> bool:
        self.choose(self.values[(self.values.index(self.value) + step) % len(self.values)])
        return True


class Popup(Dropdown[str]):
    """A button that opens a list of things to do."""

    @classmethod
    def of(cls, rect: pygame.Rect, label: str, actions: Mapping[str, Callable[[], object]]) -> Self:
        return cls(
            rect, label, list(actions), next(iter(actions), ""), str, lambda it: actions[it]()
        )

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        Button(self.rect, self.label, self.activate).draw(surface, focused)


def column(top: int, *entries: tuple[str, Callable[[], object]], width: int = 360) -> list[Widget]:
    return [
        Button(place(top + ROW_STEP * index, width), label, action)
        for index, (label, action) in enumerate(entries)
    ]


def row(
    top: int, *entries: tuple[str, Callable[[], object]], width: int = 260, middle: int = MIDDLE
) -> list[Widget]:
    step = width + 20
    left = middle - step * (len(entries) - 1) // 2
    return [
        Button(place(top, width, left + step * index), label, action)
        for index, (label, action) in enumerate(entries)
    ]


def _write_inside(
    surface: pygame.Surface, rect: pygame.Rect, text: str, colour: Colour, margins: int
) -> None:
    size = min(24, rect.height // 2)
    write(surface, text, (rect.centerx, rect.centery - 1), size, colour, width=rect.width - margins)


def _draw_arrow(surface: pygame.Surface, at: tuple[int, int], angle: int, focused: bool) -> None:
    corners = [pygame.Vector2(9, 0).rotate(angle + turn) + at for turn in (0, 120, 240)]
    pygame.draw.polygon(surface, GOLD if focused else MUTED, corners)
    pygame.draw.aalines(surface, GOLD if focused else MUTED, True, corners)
