"""Calls a player back to the window: a chime, and a flash in the task bar."""

import warnings
from contextlib import suppress
from typing import Final

import numpy as np
import pygame

_RATE: Final = 44_100
_NOTES: Final = (659.3, 880.0, 1318.5)
_NOTE_GAP: Final = 0.11
_SECONDS: Final = 0.9


def alert() -> None:
    """Each does nothing on a computer that has no means for it."""
    with suppress(pygame.error):
        pygame.mixer.init(_RATE, -16, 1, allowedchanges=0)
        pygame.mixer.Sound(buffer=_chime()).play()
    with suppress(pygame.error), warnings.catch_warnings(action="ignore"):
        # Deprecated, but the only handle on a window that `display.set_mode` made.
        pygame.Window.from_display_module().flash(pygame.FLASH_UNTIL_FOCUSED)


def _chime() -> bytes:
    time = np.arange(round(_SECONDS * _RATE)) / _RATE
    wave = np.zeros_like(time)
    for index, pitch in enumerate(_NOTES):
        age = np.maximum(time - index * _NOTE_GAP, 0)
        wave += np.sin(2 * np.pi * pitch * age) * np.minimum(age * 200, 1) * np.exp(-8 * age)
    return (wave * 7000).astype(np.int16).tobytes()
