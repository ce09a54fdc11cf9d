"""The keyboard and every pad, shared out among one person or two."""

from typing import Final

import pygame

from client.input import bindings
from client.input.bindings import Intent
from client.input.hands import Hands
from client.input.pads import PadPress, Pads

_REPEATING: Final = {Intent.UP, Intent.DOWN, Intent.LEFT, Intent.RIGHT, Intent.NEXT}


class Devices:
    def __init__(self) -> None:
        self.first = Hands()
        self.second = Hands()
        self.two_people = False
        self._pads = Pads()
        self._keys_down: set[int] = set()
        self._keys_held_in_play: set[int] = set()

    def let_go(self) -> None:
        self.first.let_go()
        self.second.let_go()

    def note_play(self) -> None:
        """A key held as a round ends must not go on to run through the menu that follows."""
        self._keys_held_in_play |= self._keys_down

    def forget_taps(self) -> None:
        self.first.forget_taps()
        self.second.forget_taps()

    def read(self, event: pygame.Event) -> list[Intent]:
        """Pass an event to the hands that it belongs to; return what it means to a menu."""
        match event.type:
            case pygame.KEYDOWN:
                return self._key_down(event.scancode, shifted=bool(event.mod & pygame.KMOD_SHIFT))
            case pygame.KEYUP:
                self._keys_down.discard(event.scancode)
                self._keys_held_in_play.discard(event.scancode)
                self.first.up(event.scancode)
                self.second.up(event.scancode)
            case pygame.WINDOWFOCUSLOST:
                self._keys_down.clear()
                self._keys_held_in_play.clear()
                self.let_go()
        intents = map(self._pad_press, self._pads.read(event))
        return [intent for intent in intents if intent]

    def _key_down(self, scancode: int, *, shifted: bool) -> list[Intent]:
        repeated = scancode in self._keys_down
        self._keys_down.add(scancode)
        if self.two_people and scancode in bindings.SECOND_KEYS:
            self.second.down(scancode, int(bindings.SECOND_KEYS[scancode]))
        elif scancode in bindings.SOLO_KEYS:
            self.first.down(scancode, int(bindings.SOLO_KEYS[scancode]))
        intent = bindings.MENU_KEYS.get(scancode)
        may_repeat = intent in _REPEATING and scancode not in self._keys_held_in_play
        if intent is None or (repeated and not may_repeat):
            return []
        return [Intent.PREVIOUS if shifted and intent is Intent.NEXT else intent]

    def _pad_press(self, press: PadPress) -> Intent | None:
        control = press.pad, press.button
        if not press.down:
            self.first.up(control)
            self.second.up(control)
            return None
        if press.button in bindings.PAD_BUTTONS:
            # The latest pad is the second person's, so one pad and a keyboard serve two.
            second = self.two_people and [press.pad] == self._pads.plugged_in[-1:]
            hands = self.second if second else self.first
            hands.down(control, int(bindings.PAD_BUTTONS[press.button]))
        return bindings.MENU_PAD_BUTTONS.get(press.button)
