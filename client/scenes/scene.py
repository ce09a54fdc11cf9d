"""A scene, and the stage that holds what scenes share."""

from __future__ import annotations

from collections.abc import Callable

import pygame

from client.drawing.lettering import write
from client.drawing.style import MIDDLE
from client.input.bindings import Intent
from client.input.devices import Devices
from client.menu.widgets import Widget
from client.online.visit import Visit, Visitor
from client.outcome import Outcome
from client.plans import HUMAN, SECOND_HUMAN
from client.profile import Profile
from shared_engine.cpu.levels import cpu_factory
from shared_engine.match import Player
from shared_engine.source import SourceFactory


class Stage:
    def __init__(
        self,
        profile: Profile,
        devices: Devices,
        clock: Callable[[], float],
        home: Callable[[Stage], Scene],
    ) -> None:
        self.profile = profile
        self.devices = devices
        self.clock = clock
        self.running = True
        self.visit: Visit | None = None
        self.last_online_outcome: Outcome | None = None
        self.home = self.scene = home(self)

    def go(self, scene: Scene) -> None:
        self.scene.leave()
        self.scene = scene

    def go_home(self) -> None:
        self.end_visit()
        self.go(self.home)

    def quit(self) -> None:
        self.running = False

    def update(self) -> None:
        if self.visit:
            self.visit.update(self.clock())
        self.scene.update()

    def close(self) -> None:
        self.go_home()

    def source(self, seat_choice: str) -> SourceFactory:
        hands = {HUMAN: self.devices.first, SECOND_HUMAN: self.devices.second}.get(seat_choice)
        return (lambda _seed, _seat: hands) if hands else cpu_factory(seat_choice)

    def visitor(self, player: Player) -> Visitor:
        self.devices.two_people = False
        return Visitor(self.profile, player, self.source(player.cpu or HUMAN))

    def end_visit(self) -> None:
        visit, self.visit = self.visit, None
        if visit:
            visit.close()
            self.last_online_outcome = next(reversed(visit.outcomes), self.last_online_outcome)


class Scene:
    heading = ""

    def __init__(self, stage: Stage, parent: Scene | None = None) -> None:
        self.stage = stage
        self.parent = parent

    @property
    def next_tick_at(self) -> float | None:
        """When the game next needs the loop awake, if a round is running."""
        return None

    def widgets(self) -> list[Widget]:
        return []

    def update(self) -> None:
        pass

    def draw(self, surface: pygame.Surface) -> None:
        write(surface, self.heading, (MIDDLE, 84), 52, outlined=True)

    def obey(self, intent: Intent) -> None:
        """Take a press that the menu had no use for."""
        if intent is Intent.BACK:
            self.back()

    def back(self) -> None:
        self.stage.go(self.parent or self.stage.home)

    def leave(self) -> None:
        """Called as another scene takes the stage."""
