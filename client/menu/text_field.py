"""A line of text to type in. Cursor, selection and clipboard are pygame_gui's."""

from collections.abc import Callable
from functools import cache
from typing import Final

import pygame
import pygame_gui

from client.drawing.lettering import FONT_FILES, write
from client.drawing.style import CONTROL, GOLD, HEIGHT, MUTED, PANEL, PAPER, WIDTH, Colour, box
from client.menu.widgets import Widget
from shared_engine.controller import FRAMES_PER_SECOND
from shared_engine.errors import printable

KEY_REPEAT_MILLISECONDS: Final = (350, 45)


class TextField(Widget):
    """Unlike other widgets it holds state, so a scene makes it once."""

    def __init__(
        self,
        rect: pygame.Rect,
        label: str,
        submit: Callable[[], object],
        *,
        limit: int = 2000,
        hint: str = "",
        secret: bool = False,
    ) -> None:
        super().__init__(rect, label)
        self.typing = False
        self._hint = hint
        self._submit = submit
        self._limit = limit
        self._composing = False
        self._gui = pygame_gui.UIManager((WIDTH, HEIGHT), _theme(), enable_live_theme_updates=False)
        self._entry = pygame_gui.elements.UITextEntryLine(rect.inflate(-24, -12), self._gui)
        self._entry.set_text_hidden(secret)  # type: ignore[no-untyped-call]

    @property
    def text(self) -> str:
        return self._entry.get_text()

    @text.setter
    def text(self, text: str) -> None:
        self._entry.set_text(printable(text)[: self._limit])

    def paste(self) -> None:
        self.text = pygame.scrap.get_text().strip()

    def activate(self) -> None:
        self._submit()

    def click(self, _at: tuple[int, int]) -> None:
        pass

    def begin_typing(self) -> None:
        """Text input is on only here, or an input method would swallow the game's keys."""
        pygame.key.set_text_input_rect(self.rect)
        pygame.key.start_text_input()
        self._gui.set_focus_set(self._entry)
        self.typing = True

    def end_typing(self) -> None:
        self._gui.set_focus_set(None)
        self.typing = self._composing = False
        pygame.key.stop_text_input()
        pygame.key.set_repeat(*KEY_REPEAT_MILLISECONDS)  # pygame_gui has turned it off

    def take(self, event: pygame.Event) -> bool:
        """Return whether an input method is at work, and so owns every key."""
        if event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
            self._composing = event.type == pygame.TEXTEDITING and bool(event.text)
        if _is_paste(event):
            # pygame_gui would paste line breaks and all, or nothing if it were too long.
            pasted = printable(pygame.scrap.get_text().strip())[: self._limit]
            event = pygame.Event(pygame.TEXTINPUT, text=pasted)
        if not self._composing:
            self._gui.process_events(event)
        if len(self.text) > self._limit:
            self.text = self.text
        return self._composing

    def draw(self, surface: pygame.Surface, focused: bool) -> None:
        self._draw_caption(surface)
        box(surface, self.rect, PANEL, GOLD if focused else CONTROL)
        self._gui.update(1 / FRAMES_PER_SECOND)
        self._gui.draw_ui(surface)
        if not focused and not self.text:
            write(surface, self._hint, self.rect.move(16, 0).midleft, 19, MUTED, anchor="midleft")


def _is_paste(event: pygame.Event) -> bool:
    if event.type != pygame.KEYDOWN:
        return False
    return bool(event.key == pygame.K_v and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META))


@cache
def _theme() -> dict[str, object]:
    def code(colour: Colour) -> str:
        return "#" + bytes(colour).hex()

    colours = {"dark_bg": PANEL, "normal_text": PAPER, "selected_bg": CONTROL, "text_cursor": GOLD}
    return {
        "text_entry_line": {
            "colours": {name: code(colour) for name, colour in colours.items()},
            "font": {"name": "ojama", "size": "21", "regular_path": FONT_FILES[0]},
            "misc": {"border_width": "0", "shadow_width": "0"},
        }
    }
