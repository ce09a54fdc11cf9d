"""Who plays an offline match, and under what terms."""

from functools import partial
from typing import Final

import pygame

from client.drawing.lettering import write
from client.drawing.style import GOLD, MIDDLE, MUTED
from client.input import bindings
from client.input.key_labels import button_labels
from client.menu.widgets import Dropdown, Widget, column, place
from client.plans import HUMAN, SECOND_HUMAN, OfflinePlan, seat_choices
from client.scenes.offline_match import OfflineMatch
from client.scenes.scene import Scene, Stage
from client.scenes.terms import Terms
from client.text import tr
from client.text.names import seat_choice_name

_COLUMNS: Final = (430, 850)
_CHOICE_WIDTH: Final = 380


class SetUp(Scene):
    def __init__(self, stage: Stage, plan: OfflinePlan | None = None) -> None:
        super().__init__(stage)
        self.heading = tr("setup.heading")
        plan = plan or OfflinePlan(Terms(stage.settings).setup)
        self._terms = Terms(stage.settings, plan.setup, plan.first_to)
        self._seats = list(plan.seats)
        self._seed = plan.seed

    def widgets(self) -> list[Widget]:
        seats = [
            Dropdown(
                place(190, _CHOICE_WIDTH, x),
                tr("player.numbered", number=seat + 1),
                seat_choices(),
                self._seats[seat],
                seat_choice_name,
                partial(self._seats.__setitem__, seat),
            )
            for seat, x in enumerate(_COLUMNS)
        ]
        buttons = column(430, (tr("setup.start"), self.start), (tr("common.back"), self.back))
        terms = self._terms.widgets(*(place(310, _CHOICE_WIDTH, x) for x in _COLUMNS))
        return [*buttons, *seats, *terms]

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        keys = {HUMAN: bindings.LETTER_KEYS, SECOND_HUMAN: bindings.SECOND_KEYS}
        people = [choice for choice in dict.fromkeys(self._seats) if choice in keys]
        for index, choice in enumerate(people):
            text = tr("setup.keys", player=seat_choice_name(choice), **button_labels(keys[choice]))
            write(surface, text, (MIDDLE, 614 + 32 * index), 20, MUTED)
        if people and self._seats[0] == self._seats[1]:
            write(surface, tr("setup.mirrored"), (MIDDLE, 646), 20, GOLD)

    def start(self) -> None:
        first, second = self._seats
        plan = OfflinePlan(self._terms.setup, (first, second), self._terms.first_to, self._seed)
        self.stage.go(OfflineMatch(self.stage, plan, self))
