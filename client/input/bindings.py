"""Default controls. Keys are bound by their place, so they suit any keyboard layout."""

from enum import Enum, auto
from typing import Final

import pygame

from shared_engine.controller import Buttons


class Intent(Enum):
    """What a press means to a menu."""

    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    NEXT = auto()
    PREVIOUS = auto()
    CONFIRM = auto()
    BACK = auto()
    PAUSE = auto()
    HOLD = auto()
    FASTER = auto()
    SLOWER = auto()


LETTER_KEYS: Final = {
    pygame.KSCAN_A: Buttons.LEFT,
    pygame.KSCAN_D: Buttons.RIGHT,
    pygame.KSCAN_S: Buttons.DOWN,
    pygame.KSCAN_SPACE: Buttons.DOWN,
    pygame.KSCAN_K: Buttons.CCW,
    pygame.KSCAN_L: Buttons.CW,
}
_ARROW_KEYS: Final = {
    pygame.KSCAN_LEFT: Buttons.LEFT,
    pygame.KSCAN_RIGHT: Buttons.RIGHT,
    pygame.KSCAN_DOWN: Buttons.DOWN,
}
SOLO_KEYS: Final = LETTER_KEYS | _ARROW_KEYS
SECOND_KEYS: Final = _ARROW_KEYS | {
    pygame.KSCAN_PERIOD: Buttons.CCW,
    pygame.KSCAN_SLASH: Buttons.CW,
}

PAD_BUTTONS: Final = {
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Buttons.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Buttons.RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Buttons.DOWN,
    pygame.CONTROLLER_BUTTON_A: Buttons.CCW,
    pygame.CONTROLLER_BUTTON_Y: Buttons.CCW,
    pygame.CONTROLLER_BUTTON_B: Buttons.CW,
    pygame.CONTROLLER_BUTTON_X: Buttons.CW,
}

MENU_KEYS: Final = {
    pygame.KSCAN_UP: Intent.UP,
    pygame.KSCAN_W: Intent.UP,
    pygame.KSCAN_DOWN: Intent.DOWN,
    pygame.KSCAN_S: Intent.DOWN,
    pygame.KSCAN_LEFT: Intent.LEFT,
    pygame.KSCAN_A: Intent.LEFT,
    pygame.KSCAN_RIGHT: Intent.RIGHT,
    pygame.KSCAN_D: Intent.RIGHT,
    pygame.KSCAN_TAB: Intent.NEXT,
    pygame.KSCAN_RETURN: Intent.CONFIRM,
    pygame.KSCAN_KP_ENTER: Intent.CONFIRM,
    pygame.KSCAN_SPACE: Intent.CONFIRM,
    pygame.KSCAN_ESCAPE: Intent.BACK,
    pygame.KSCAN_P: Intent.PAUSE,
    pygame.KSCAN_H: Intent.HOLD,
    pygame.KSCAN_EQUALS: Intent.FASTER,
    pygame.KSCAN_KP_PLUS: Intent.FASTER,
    pygame.KSCAN_MINUS: Intent.SLOWER,
    pygame.KSCAN_KP_MINUS: Intent.SLOWER,
}
KEYS_THAT_LEAVE_TEXT: Final = {
    pygame.KSCAN_UP,
    pygame.KSCAN_DOWN,
    pygame.KSCAN_TAB,
    pygame.KSCAN_RETURN,
    pygame.KSCAN_KP_ENTER,
    pygame.KSCAN_ESCAPE,
}

MENU_PAD_BUTTONS: Final = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Intent.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Intent.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Intent.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Intent.RIGHT,
    pygame.CONTROLLER_BUTTON_A: Intent.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Intent.BACK,
    pygame.CONTROLLER_BUTTON_START: Intent.PAUSE,
    pygame.CONTROLLER_BUTTON_BACK: Intent.HOLD,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Intent.FASTER,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Intent.SLOWER,
}
