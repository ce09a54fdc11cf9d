"""Game pads, plugged in at any time. The left stick acts as the direction pad."""

from contextlib import suppress
from typing import Final, NamedTuple

import pygame
from pygame._sdl2 import controller, sdl2

_STICK_DIRECTIONS: Final = {
    pygame.CONTROLLER_AXIS_LEFTX: (
        pygame.CONTROLLER_BUTTON_DPAD_LEFT,
        pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
    ),
    pygame.CONTROLLER_AXIS_LEFTY: (
        pygame.CONTROLLER_BUTTON_DPAD_UP,
        pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    ),
}
# A stick that hovers at one threshold would chatter.
_STICK_PRESS: Final = 18_000
_STICK_RELEASE: Final = 12_000


class PadPress(NamedTuple):
    pad: int
    button: int
    down: bool


class Pads:
    def __init__(self) -> None:
        controller.init()
        self._open: dict[int, controller.Controller] = {}
        self._pushed: set[tuple[int, int]] = set()

    @property
    def plugged_in(self) -> list[int]:
        """Their ids, the earliest first."""
        return list(self._open)

    def read(self, event: pygame.Event) -> list[PadPress]:
        """Joystick events are left alone: every press comes as one of those too."""
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                with suppress(pygame.error, sdl2.error):  # it may be gone again already
                    pad = controller.Controller(event.device_index)
                    self._open[pad.as_joystick().get_instance_id()] = pad
            case pygame.CONTROLLERDEVICEREMOVED:
                self._open.pop(event.instance_id, None)
                buttons = range(pygame.CONTROLLER_BUTTON_MAX)
                return [PadPress(event.instance_id, button, False) for button in buttons]
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                down = event.type == pygame.CONTROLLERBUTTONDOWN
                return [PadPress(event.instance_id, event.button, down)]
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK_DIRECTIONS:
                return self._lean(event.instance_id, event.axis, event.value)
        return []

    def _lean(self, pad: int, axis: int, value: int) -> list[PadPress]:
        presses = []
        for button, travel in zip(_STICK_DIRECTIONS[axis], (-value, value), strict=True):
            pushed = (pad, button) in self._pushed
            if pushed != (travel > (_STICK_RELEASE if pushed else _STICK_PRESS)):
                self._pushed ^= {(pad, button)}
                presses.append(PadPress(pad, button, not pushed))
        return presses
