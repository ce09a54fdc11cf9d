"""The rules and the length of a match, as the set-up and host screens both ask for them."""

from client.menu.widgets import Dropdown, Stepper, Widget, place
from client.text import tr
from client.text.names import setup_name
from shared_engine import registry
from shared_engine.match import DEFAULT_FIRST_TO, MAX_FIRST_TO
from shared_engine.seats import Setup

LEFT_X, RIGHT_X, CHOICE_WIDTH = 430, 850, 380


class Terms:
    def __init__(self, setup: Setup | None = None, first_to: int = DEFAULT_FIRST_TO) -> None:
        self._setups = [Setup.versus(rules) for rules in registry.presets().values()]
        self.setup = setup or Setup.versus(registry.presets()[registry.DEFAULT_PRESET])
        self.first_to = first_to
        if self.setup not in self._setups:
            self._setups.append(self.setup)

    def widgets(self, top: int) -> list[Widget]:
        rules_place, first_to_place = (place(top, CHOICE_WIDTH, x) for x in (LEFT_X, RIGHT_X))
        lengths = range(1, MAX_FIRST_TO + 1)
        return [
            Dropdown(
                rules_place,
                tr("common.rules"),
                self._setups,
                self.setup,
                setup_name,
                self._set_setup,
            ),
            Stepper(
                first_to_place,
                tr("common.first_to"),
                lengths,
                self.first_to,
                str,
                self._set_first_to,
            ),
        ]

    def _set_setup(self, setup: Setup) -> None:
        self.setup = setup

    def _set_first_to(self, first_to: int) -> None:
        self.first_to = first_to
