"""Who plays an offline match, and under what terms."""

from functools import partial
from typing import Final

from client.drawing.canvas import Canvas
from client.drawing.lettering import write
from client.drawing.plates import panel
from client.drawing.seat_panel import draw_portrait
from client.drawing.style import GOLD, MIDDLE, SEAT_COLOURS
from client.menu.widgets import Dropdown, Widget, column, place
from client.plans import HUMAN, PEOPLE, OfflinePlan
from client.scenes.offline_match import OfflineMatch
from client.scenes.scene import Scene, Stage
from client.scenes.terms import Terms
from client.seating import player_for, trained_players
from client.text import tr
from client.text.names import player_name, seat_choice_name
from shared_engine.cpu.levels import LEVELS

_COLUMNS: Final = (425, 855)
_FIRST_OPPONENT: Final = "easy"
_CHOICE_WIDTH: Final = 380
_MOST_TRAINED: Final = 26
"""As many as a list has room for."""


class SetUp(Scene):
    def __init__(self, stage: Stage, plan: OfflinePlan | None = None) -> None:
        super().__init__(stage)
        plan = plan or OfflinePlan(Terms(stage).setup, (HUMAN, _FIRST_OPPONENT))
        self._terms = Terms(stage, plan.setup, plan.first_to)
        self._seats = list(plan.seats)
        self._seed = plan.seed
        trained = list(map(str, trained_players(stage.profile)))[:_MOST_TRAINED]
        self._choices = list(dict.fromkeys([*PEOPLE, *LEVELS, *trained, *plan.seats]))

    def widgets(self) -> list[Widget]:
        seats = [
            Dropdown(
                place(290, _CHOICE_WIDTH, x),
                tr("player.numbered", number=seat + 1),
                self._choices,
                self._seats[seat],
                _choice_name,
                partial(self._seats.__setitem__, seat),
            )
            for seat, x in enumerate(_COLUMNS)
        ]
        buttons = column(520, (tr("setup.start"), self.start), (tr("common.back"), self.back))
        terms = self._terms.widgets(*(place(416, _CHOICE_WIDTH, x) for x in _COLUMNS))
        return [*buttons, *seats, *terms]

    def draw(self, canvas: Canvas) -> None:
        self.heading = tr("setup.heading")
        super().draw(canvas)
        name = self.stage.settings.now.name
        for seat, (x, player) in enumerate(zip(_COLUMNS, self._plan.players(name), strict=True)):
            panel(canvas, place(126, _CHOICE_WIDTH + 28, x, 236), SEAT_COLOURS[seat])
            draw_portrait(canvas, player, seat, (x, 198), 108)
        if self._plan.mirrored:
            write(canvas, tr("setup.mirrored"), (MIDDLE, 688), 20, GOLD, outlined=True)

    def start(self) -> None:
        self.stage.go(OfflineMatch(self.stage, self._plan, self))

    @property
    def _plan(self) -> OfflinePlan:
        first, second = self._seats
        return OfflinePlan(self._terms.setup, (first, second), self._terms.first_to, self._seed)


def _choice_name(choice: str) -> str:
    return seat_choice_name(choice) if choice in PEOPLE else player_name(player_for(choice))
