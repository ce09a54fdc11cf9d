"""The ways to wait: for a connection, for an opponent, and for their answer."""

from collections.abc import Callable

import pygame

from client.drawing.lettering import paragraph, write
from client.drawing.style import EDGE, GOLD, MIDDLE, MUTED, PANEL, box
from client.menu.widgets import Widget, column, place
from client.online.visit import Visit
from client.scenes.online.visit_scene import VisitScene
from client.scenes.scene import Stage
from client.text import clock_time, tr
from client.text.names import player_name, rules_summary, terms_summary
from shared_engine.net.messages import AnswerOffer


class Connecting(VisitScene):
    def __init__(self, stage: Stage, visit: Visit, cancel: Callable[[], None]) -> None:
        super().__init__(stage, visit)
        self._cancel = cancel

    def widgets(self) -> list[Widget]:
        return column(430, (tr("common.cancel"), self.back))

    def back(self) -> None:
        self._cancel()

    def draw(self, surface: pygame.Surface) -> None:
        write(surface, tr("room.connecting"), (MIDDLE, 300), 40)


class Searching(VisitScene):
    def widgets(self) -> list[Widget]:
        return column(520, (tr("common.cancel"), self.back))

    def back(self) -> None:
        self.session.leave()

    def draw(self, surface: pygame.Surface) -> None:
        self.heading = tr("queue.heading")
        super().draw(surface)
        if not (queue := self.view.queue):
            return
        box(surface, place(150, 620, height=320), PANEL, EDGE, 24)
        write(surface, terms_summary(queue.options), (MIDDLE, 196), 22, MUTED)
        write(surface, clock_time(queue.waited), (MIDDLE, 272), 84, GOLD)
        counts = tr("queue.counts", waiting=queue.waiting, rating=queue.rating)
        write(surface, counts, (MIDDLE, 354), 24)
        if queue.waited < queue.fill_in_after:
            soon = tr("queue.fill_in_soon", seconds=queue.fill_in_after - queue.waited)
            paragraph(surface, soon, (MIDDLE, 392), 560, 19, MUTED)


class OfferScene(VisitScene):
    def widgets(self) -> list[Widget]:
        queue = self.view.queue
        if not queue or not queue.offer or queue.offer.accepted:
            return []
        accept = tr("queue.accept"), self.sends(AnswerOffer(accept=True))
        return column(520, accept, (tr("queue.decline"), self._decline))

    def back(self) -> None:
        """Only a button answers."""

    def update(self) -> None:
        if not self.view.queue or not self.view.queue.offer:
            super().back()

    def draw(self, surface: pygame.Surface) -> None:
        self.heading = tr("queue.found")
        super().draw(surface)
        queue = self.view.queue
        if not queue or not (offer := queue.offer):
            return
        box(surface, place(130, 760, height=360), PANEL, GOLD, 24)
        name = player_name(offer.opponent)
        write(surface, name, (MIDDLE, 184), 48, width=700)
        write(
            surface, tr("queue.ratings", theirs=offer.rating, own=queue.rating), (MIDDLE, 240), 22
        )
        stakes = tr("room.rated") if offer.rated else tr("queue.slow_ping")
        write(surface, f"{terms_summary(queue.options)}  ·  {stakes}", (MIDDLE, 290), 22, width=720)
        paragraph(surface, rules_summary(queue.options.setup), (MIDDLE, 312), 700, 17, MUTED)
        write(surface, str(offer.seconds_left), (MIDDLE, 428), 64, GOLD)
        if offer.accepted:
            write(surface, tr("results.waiting", name=name), (MIDDLE, 548), 26)

    def _decline(self) -> None:
        if self.view.room:
            self.session.send(AnswerOffer(accept=False))
        else:
            self.session.leave()
