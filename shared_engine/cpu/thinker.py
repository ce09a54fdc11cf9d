"""Whatever answers a CPU's questions: here and now, or in another process and a little later."""

from concurrent.futures import Future
from importlib import import_module
from types import ModuleType
from typing import Protocol

from shared_engine.cpu.coach.findings import Finding
from shared_engine.cpu.coach.turns import Turn
from shared_engine.cpu.mind import Question

Answer = Future[list[int]]
"""Moves, the best first. It has none if the thinker died."""


class Thinker(Protocol):
    @property
    def ready(self) -> bool:
        """False while it starts up."""

    @property
    def busy(self) -> bool:
        """Whether an answer is on its way."""

    def wake(self) -> None:
        """Start up now, so as to be ready for the first question."""

    def ask(self, question: Question) -> Answer: ...

    def judge(self, turn: Turn) -> Future[Finding | None]:
        """For the coach. There is no finding if the thinker died."""

    def close(self) -> None:
        """Stop, until it is woken or asked again."""


class PromptThinker:
    """It answers before it returns, so play repeats exactly. It is not for a frame loop."""

    ready = True
    busy = False

    def wake(self) -> None:
        _planner().warm_up()

    def ask(self, question: Question) -> Answer:
        answer: Answer = Future()
        answer.set_result(_planner().plan(question))
        return answer

    def judge(self, turn: Turn) -> Future[Finding | None]:
        answer = Future[Finding | None]()
        answer.set_result(import_module("shared_engine.cpu.coach.judge").judge(turn))
        return answer

    def close(self) -> None:
        pass


def _planner() -> ModuleType:
    """Only once it is needed, as numba takes a second and 100 MB to import."""
    return import_module("shared_engine.cpu.planner")
