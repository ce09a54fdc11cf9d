"""The window and its loop: events, then the scene's ticks, then a picture."""

import os
import sys
import time
import warnings
from collections.abc import Callable
from typing import Final

import pygame

from client.drawing import sprites, style
from client.input.bindings import KEYS_THAT_LEAVE_TEXT, Intent
from client.input.devices import Devices
from client.menu.focus import Menu
from client.menu.text_field import KEY_REPEAT_MILLISECONDS
from client.profile import Profile
from client.scenes.notice import Notice
from client.scenes.scene import Scene, Stage
from client.scenes.title import Title
from client.text import tr
from shared_engine.controller import FRAMES_PER_SECOND
from shared_engine.errors import OjamaError
from shared_engine.games.puyo.field import Puyo

_UNSEEN_DRIVERS: Final = ("offscreen", "dummy")
_FRAME_SECONDS: Final = 1 / FRAMES_PER_SECOND


class Window:
    def __init__(self, profile: Profile, clock: Callable[[], float] = time.perf_counter) -> None:
        self.screen = _open_display()
        self.stage = Stage(profile, Devices(), clock, Title)
        self.menu = Menu()
        self._menu_scene: Scene | None = None

    def run(self) -> None:
        stage = self.stage
        try:
            while stage.running:
                began = stage.clock()
                self.frame()
                # Waking just as a tick falls due keeps a press as fresh as it can be.
                latest = began + _FRAME_SECONDS
                due = stage.scene.next_tick_at or latest
                wake_at = due if due < latest + _FRAME_SECONDS / 2 else latest
                time.sleep(max(0.0, wake_at - stage.clock()))
        finally:
            stage.close()
            pygame.display.quit()

    def frame(self) -> None:
        stage = self.stage
        try:
            for event in pygame.event.get():
                self._refresh_menu()
                self._handle(event)
            if self.menu.focused:
                stage.devices.let_go()
            else:
                stage.devices.note_play()
            stage.update()
        except OjamaError as error:
            stage.go(Notice(stage, str(error), stage.scene))
        self._refresh_menu()
        self.screen.blit(style.backdrop())
        stage.scene.draw(self.screen)
        self.menu.draw(self.screen)
        stage.draw_toast(self.screen)
        pygame.display.flip()

    def _refresh_menu(self) -> None:
        scene = self.stage.scene
        if scene is not self._menu_scene:
            self.menu.show(())
            self._menu_scene = scene
        self.menu.show(scene.widgets())

    def _handle(self, event: pygame.Event) -> None:
        intents = self.stage.devices.read(event)
        if field := self.menu.typing_in:
            composing = field.take(event)
            if event.type == pygame.KEYDOWN and (
                composing or event.scancode not in KEYS_THAT_LEAVE_TEXT
            ):
                return
        match event.type:
            case pygame.QUIT:
                self.stage.quit()
            case pygame.MOUSEMOTION:
                self.menu.point(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.menu.click(event.pos)
        for intent in intents:
            # In play the pad's B turns the pair; only the keyboard's Back opens the pause menu.
            turning = (
                intent is Intent.BACK and event.type != pygame.KEYDOWN and not self.menu.focused
            )
            if not turning and not self.menu.obey(intent):
                self.stage.scene.obey(intent)


def _open_display() -> pygame.Surface:
    os.environ.setdefault("PYGAME_FORCE_SCALE", "photo")  # smooth, not blocky, in a resized window
    if sys.platform == "linux" and not {"WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"} & set(os.environ):
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm")  # Wayland would grumble on stderr
    warnings.filterwarnings("ignore", "no fast renderer available")
    try:
        pygame.display.init()
        # With no display, SDL quietly falls back on a window that nobody can see.
        if pygame.display.get_driver() in _UNSEEN_DRIVERS and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error("none was found")
        pygame.display.set_caption(tr("title.name"))
        screen = pygame.display.set_mode(
            (style.WIDTH, style.HEIGHT), pygame.SCALED | pygame.RESIZABLE
        )
    except pygame.error as error:
        raise OjamaError(
            f"no display to open a window on ({error}); "
            "duel, replay --verify, and the online commands with --headless need none"
        ) from None
    pygame.font.init()
    pygame.display.set_icon(sprites.puyo(Puyo.GREEN, 64))
    pygame.key.stop_text_input()
    pygame.key.set_repeat(*KEY_REPEAT_MILLISECONDS)
    return screen
