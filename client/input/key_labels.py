"""What is printed on the key at a place, on this keyboard."""

import ctypes
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Final

import pygame

from shared_engine.controller import Buttons

_FIXED: Final = {
    pygame.KSCAN_LEFT: "\N{LEFTWARDS ARROW}",
    pygame.KSCAN_RIGHT: "\N{RIGHTWARDS ARROW}",
    pygame.KSCAN_DOWN: "\N{DOWNWARDS ARROW}",
}
_ON_A_US_KEYBOARD: Final = {
    **{pygame.KSCAN_A + index: pygame.K_a + index for index in range(26)},
    pygame.KSCAN_SPACE: pygame.K_SPACE,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
    pygame.KSCAN_SLASH: pygame.K_SLASH,
}


def key_label(scancode: int) -> str:
    if scancode in _FIXED:
        return _FIXED[scancode]
    return pygame.key.name(_keycode_finder()(scancode), use_compat=False)


def button_labels(keys: Mapping[int, Buttons]) -> dict[str, str]:
    """The first key of each button, by the button's name in lower case."""
    return {
        str(button.name).lower(): key_label(key) for key, button in reversed(list(keys.items()))
    }


@cache
def _keycode_finder() -> Callable[[int], int]:
    """pygame does not offer SDL's lookup, so it is fetched from the SDL that pygame has loaded."""
    # Through pygame's own module on Linux and macOS; Windows wants the library itself.
    for library in (pygame.key.__file__, Path(pygame.__file__).with_name("SDL2.dll")):
        try:
            finder: Callable[[int], int] = ctypes.CDLL(str(library)).SDL_GetKeyFromScancode
        except (OSError, AttributeError):
            continue
        return finder
    return lambda scancode: _ON_A_US_KEYBOARD.get(scancode, pygame.K_UNKNOWN)
