"""The terms of a room, before it opens."""

from functools import partial

from client.menu.widgets import Dropdown, Widget, column, place
from client.online.visit import Visit
from client.plans import EVERY_NETWORK, THIS_COMPUTER, HostPlan
from client.scenes.room import enter_room
from client.scenes.scene import Scene, Stage
from client.scenes.terms import CHOICE_WIDTH, Terms
from client.text import tr
from shared_engine.match import Player
from shared_engine.net.messages import RoomOptions


class Host(Scene):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.heading = tr("host.heading")
        self._terms = Terms()
        self._address = EVERY_NETWORK

    def widgets(self) -> list[Widget]:
        names = {EVERY_NETWORK: tr("host.network"), THIS_COMPUTER: tr("host.local")}
        reach = Dropdown(
            place(310, CHOICE_WIDTH),
            tr("host.reach"),
            list(names),
            self._address,
            names.__getitem__,
            partial(setattr, self, "_address"),
        )
        buttons = column(430, (tr("host.open"), self._open), (tr("common.back"), self.back))
        return [*buttons, *self._terms.widgets(190), reach]

    def _open(self) -> None:
        options = RoomOptions(self._terms.setup, self._terms.first_to)
        plan = HostPlan(options, address=self._address)
        enter_room(self.stage, Visit.host(self.stage.visitor(Player()), plan), self)
