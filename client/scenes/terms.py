"""The rules and the length of a match, as the set-up and host screens both ask for them."""

from functools import partial

import pygame

from client.menu.widgets import Dropdown, Stepper, Widget
from client.scenes.custom_rules import CustomRules
from client.scenes.scene import Stage
from client.text import sentence, tr
from client.text.names import setup_name
from shared_engine import registry
from shared_engine.errors import OjamaError
from shared_engine.match import DEFAULT_FIRST_TO, MAX_FIRST_TO
from shared_engine.seats import Setup


class Terms:
    """The rules start as the last preset that was chosen. The last custom rules are offered too."""

    def __init__(
        self, stage: Stage, setup: Setup | None = None, first_to: int = DEFAULT_FIRST_TO
    ) -> None:
        self._stage = stage
        self._presets = {name: Setup.versus(rules) for name, rules in registry.presets().items()}
        usual = self._presets[registry.DEFAULT_PRESET]
        self.setup = setup or self._presets.get(stage.settings.now.preset, usual)
        self.first_to = first_to
        self._custom = self.setup
        if self.setup in self._presets.values():
            try:
                self._custom = Setup.versus(stage.profile.custom_rules() or usual.seats[0].rules)
            except OjamaError as error:
                stage.toast(sentence(str(error)))

    def widgets(self, rules_at: pygame.Rect, length_at: pygame.Rect) -> list[Widget]:
        lengths, set_length = range(1, MAX_FIRST_TO + 1), partial(setattr, self, "first_to")
        setups = [*dict.fromkeys([*self._presets.values(), self._custom]), None]
        return [
            Dropdown(rules_at, tr("common.rules"), setups, self.setup, _name, self._pick),
            Stepper(length_at, tr("common.first_to"), lengths, self.first_to, str, set_length),
        ]

    def _pick(self, setup: Setup | None) -> None:
        stage = self._stage
        if setup is None:
            stage.go(CustomRules(stage, stage.scene, self.setup, self._keep))
            return
        self.setup = setup
        if preset := registry.setup_preset(setup):
            stage.settings.change(preset=preset)

    def _keep(self, setup: Setup) -> None:
        self._pick(setup)
        if setup not in self._presets.values():
            self._custom = setup
        if not registry.preset_name(rules := setup.seats[0].rules):
            self._stage.profile.keep_custom_rules(rules)


def _name(setup: Setup | None) -> str:
    return setup_name(setup) if setup else tr("custom.open")
