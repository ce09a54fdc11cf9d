"""The rules and the length of a match, as the set-up and host screens both ask for them."""

from functools import partial

import pygame

from client.menu.widgets import Dropdown, Stepper, Widget
from client.settings import SettingsFile
from client.text import tr
from client.text.names import setup_name
from shared_engine import registry
from shared_engine.match import DEFAULT_FIRST_TO, MAX_FIRST_TO
from shared_engine.seats import Setup


class Terms:
    """The rules start as the last preset that was chosen."""

    def __init__(
        self, settings: SettingsFile, setup: Setup | None = None, first_to: int = DEFAULT_FIRST_TO
    ) -> None:
        presets = {name: Setup.versus(rules) for name, rules in registry.presets().items()}
        self.setup = setup or presets.get(settings.now.preset, presets[registry.DEFAULT_PRESET])
        self.first_to = first_to
        self._setups = list(dict.fromkeys([*presets.values(), self.setup]))
        self._settings = settings

    def widgets(self, rules_at: pygame.Rect, length_at: pygame.Rect) -> list[Widget]:
        lengths, set_length = range(1, MAX_FIRST_TO + 1), partial(setattr, self, "first_to")
        return [
            Dropdown(
                rules_at, tr("common.rules"), self._setups, self.setup, setup_name, self._pick
            ),
            Stepper(length_at, tr("common.first_to"), lengths, self.first_to, str, set_length),
        ]

    def _pick(self, setup: Setup) -> None:
        self.setup = setup
        if preset := registry.setup_preset(setup):
            self._settings.change(preset=preset)
