import pygame
import pytest

from client.profile import Profile
from client.window import Window


class Desk:
    """The real window with nothing to show on, a clock that the test turns, and made-up events."""

    def __init__(self, folder):
        self.now = 100.0
        self.window = Window(Profile(folder), lambda: self.now)
        self.stage = self.window.stage
        pygame.event.clear()
        self.frames(1)

    @property
    def scene(self):
        return self.stage.scene

    @property
    def focus(self):
        return self.window.menu.focused.label

    def frames(self, count, hertz=60):
        for _ in range(count):
            self.now += 1 / hertz
            self.window.frame()

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def key(self, kind, name):
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        self.post(kind, scancode=scancode, key=0, mod=0, unicode="")

    def press(self, *names):
        for name in names:
            self.key(pygame.KEYDOWN, name)
            self.key(pygame.KEYUP, name)
            self.frames(1)

    def widget(self, label):
        return next(w for w in self.window.menu._reachable() if w.label == label)

    def click(self, *labels):
        for label in labels:
            self.post(pygame.MOUSEBUTTONDOWN, pos=self.widget(label).rect.center, button=1)
            self.frames(1)

    def skip_countdown(self):
        while self.scene.run.countdown > 0:
            self.frames(1, hertz=10)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    desk = Desk(tmp_path)
    yield desk
    desk.stage.close()
