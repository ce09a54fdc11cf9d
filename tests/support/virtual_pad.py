"""Pads plugged into SDL itself, so that their events come just as a real pad's do."""

import ctypes
from functools import cache
from pathlib import Path

import pygame

_FULL_TRAVEL = 32_767
_GAME_CONTROLLER, _ARCADE_STICK = 1, 3
_SHORT_NAMES = {"LB": "LEFTSHOULDER", "RB": "RIGHTSHOULDER"}
_TRIGGERS = {"LT": pygame.CONTROLLER_AXIS_TRIGGERLEFT, "RT": pygame.CONTROLLER_AXIS_TRIGGERRIGHT}


class _Description(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "type", "axes", "buttons", "hats")),
        *((name, ctypes.c_uint16) for name in ("vendor", "product", "padding")),
        ("masks", ctypes.c_uint32 * 2),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


@cache
def _sdl():
    windows_library = Path(pygame.__file__).with_name("SDL2.dll")
    sdl = ctypes.CDLL(str(windows_library) if windows_library.exists() else pygame.key.__file__)
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    return sdl


class VirtualPad:
    """Pads of one name are of one model. SDL sees a change when events are next fetched."""

    kind = _GAME_CONTROLLER

    def __init__(self, name="Virtual pad"):
        self.name = name
        self._handle = None

    def plug_in(self):
        description = _Description(1, self.kind, 6, 15, 1, name=self.name.encode())
        index = _sdl().SDL_JoystickAttachVirtualEx(ctypes.byref(description))
        assert index >= 0, pygame.get_error()
        self._handle = ctypes.c_void_p(_sdl().SDL_JoystickOpen(index))

    def unplug(self):
        """It does nothing if the pad is out already."""
        if self._handle:
            own_id = _sdl().SDL_JoystickInstanceID(self._handle)
            ids = map(_sdl().SDL_JoystickGetDeviceInstanceID, range(_sdl().SDL_NumJoysticks()))
            _sdl().SDL_JoystickDetachVirtual(list(ids).index(own_id))
            self._handle = None

    def set(self, name, down):
        """By SDL's name ("A", "DPAD_DOWN", "START"), or "LB", "RB", "LT" or "RT"."""
        if name in _TRIGGERS:
            self._set_axis(_TRIGGERS[name], 1 if down else -1)
        else:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{_SHORT_NAMES.get(name, name)}")
            _sdl().SDL_JoystickSetVirtualButton(self._handle, button, int(down))

    def lean(self, x, y):
        """The left stick, each way from -1 to 1; right and down are positive."""
        self._set_axis(0, x)
        self._set_axis(1, y)

    def _set_axis(self, axis, position):
        _sdl().SDL_JoystickSetVirtualAxis(self._handle, axis, round(position * _FULL_TRAVEL))


class VirtualArcadeStick(VirtualPad):
    """SDL has no mapping for it, so its buttons have numbers only."""

    kind = _ARCADE_STICK

    def set(self, name, down):
        _sdl().SDL_JoystickSetVirtualButton(self._handle, name, int(down))

    def push_hat(self, directions):
        _sdl().SDL_JoystickSetVirtualHat(self._handle, 0, directions)
