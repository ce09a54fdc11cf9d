"""A match on this machine, or a replay of one, with pause and speed steps."""

from functools import partial

import pygame

from client.drawing.match_view import MatchView
from client.input.bindings import Intent
from client.menu.widgets import Button, Stepper, Widget, column, place
from client.offline import SPEEDS, UNLIMITED, FreshRounds, OfflineRun, RecordedRounds, Rounds
from client.outcome import Outcome
from client.plans import SECOND_HUMAN, OfflinePlan
from client.scenes import overlays
from client.scenes.scene import Scene, Stage
from client.text import tr
from shared_engine.match import Match


def _speed_name(speed: float) -> str:
    return tr("match.unlimited") if speed == UNLIMITED else tr("match.times", speed=speed)


class _RunScene(Scene):
    def __init__(self, stage: Stage, rounds: Rounds, parent: Scene | None) -> None:
        super().__init__(stage, parent)
        self.run = OfflineRun(rounds, stage.clock)
        self.outcome: Outcome | None = None

    @property
    def next_tick_at(self) -> float | None:
        return self.run.next_tick_at

    def widgets(self) -> list[Widget]:
        run = self.run
        if self.outcome:
            return self._result_buttons()
        if not run.paused:
            return []
        set_speed = partial(setattr, run, "speed")
        return [
            Button(place(260), tr("pause.resume"), self._toggle_pause),
            Stepper(place(362), tr("pause.speed"), SPEEDS, run.speed, _speed_name, set_speed),
            Button(place(454), tr("pause.quit"), self.back),
        ]

    def obey(self, intent: Intent) -> None:
        if self.outcome:
            super().obey(intent)
        elif intent in (Intent.BACK, Intent.PAUSE):
            self._toggle_pause()
        elif intent in (Intent.FASTER, Intent.SLOWER):
            self.run.change_speed(1 if intent is Intent.FASTER else -1)

    def update(self) -> None:
        if self.run.countdown > 0:
            self.stage.devices.forget_taps()
        self.run.update()
        if self.run.over and not self.outcome:
            self.outcome = self._conclude()

    def draw(self, surface: pygame.Surface) -> None:
        run = self.run
        status = [tr("match.speed", speed=_speed_name(run.speed))] * (run.speed != 1)
        status.append(tr("match.offline_hint"))
        view = MatchView(run.rounds.match, run.round.lanes, run.round.result, run.countdown)
        view.draw(surface, status)
        if self.outcome:
            overlays.draw_results(surface, self.outcome)
        elif run.paused:
            overlays.draw_pause(surface, tr("pause.heading"))

    def _toggle_pause(self) -> None:
        self.run.paused = not self.run.paused

    def _conclude(self) -> Outcome:
        raise NotImplementedError

    def _result_buttons(self) -> list[Widget]:
        raise NotImplementedError


class OfflineMatch(_RunScene):
    def __init__(self, stage: Stage, plan: OfflinePlan, parent: Scene) -> None:
        match = Match(plan.setup, plan.players, plan.first_to)
        sources = [stage.source(choice) for choice in plan.seats]
        super().__init__(stage, FreshRounds(match, sources, plan.seed), parent)
        stage.devices.two_people = SECOND_HUMAN in plan.seats
        self._rematch = lambda: stage.go(OfflineMatch(stage, plan, parent))

    def leave(self) -> None:
        if not self.outcome:
            self.run.break_off()
            self.outcome = self._conclude()

    def _conclude(self) -> Outcome:
        return Outcome.saved(self.run.rounds.match, self.stage.profile)

    def _result_buttons(self) -> list[Widget]:
        return column(
            overlays.RESULT_BUTTONS_TOP,
            (tr("results.rematch"), self._rematch),
            (tr("results.setup"), self.back),
            (tr("results.title"), self.stage.go_home),
        )


class ReplayMatch(_RunScene):
    def __init__(self, stage: Stage, recorded: Match, parent: Scene | None = None) -> None:
        super().__init__(stage, RecordedRounds(recorded), parent)
        self._recorded = recorded

    def _conclude(self) -> Outcome:
        return Outcome(self._recorded)

    def _result_buttons(self) -> list[Widget]:
        again = partial(ReplayMatch, self.stage, self._recorded, self.parent)
        return column(
            overlays.RESULT_BUTTONS_TOP,
            (tr("results.again"), lambda: self.stage.go(again())),
            (tr("common.back"), self.back),
        )
