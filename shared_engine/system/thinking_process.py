"""A thinker in a process of its own, so that neither compiling nor searching holds up a frame.

The process reads pickled questions from its parent, and ends when they do.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Final, NamedTuple

from shared_engine.cpu.coach.findings import Finding
from shared_engine.cpu.coach.turns import Turn
from shared_engine.cpu.kernel import cache
from shared_engine.cpu.mind import Question
from shared_engine.cpu.thinker import Answer, PromptThinker
from shared_engine.system.workers import give_way

_COMMAND: Final = (sys.executable, "-P", "-m", "shared_engine.system.thinking_process")
_LONGEST_START: Final = 180.0
_LONGEST_THOUGHT: Final = 5.0
_RESTART_SECONDS: Final = 1.0


class _Request(NamedTuple):
    question: Question | Turn
    answer: Future[Any]
    if_it_dies: object


def compile_in_background() -> None:
    """At a first launch, so that the search is ready by the time that a match wants it."""
    if cache.is_cold():
        nothing = subprocess.DEVNULL
        with suppress(OSError):
            process = subprocess.Popen(_COMMAND, stdin=nothing, stdout=nothing, stderr=nothing)
            threading.Thread(target=process.wait, name="compiling", daemon=True).start()


class ThinkingProcess:
    """Implements `Thinker`. A process that dies or hangs answers nothing, and is replaced."""

    def __init__(self) -> None:
        self._shift: _Shift | None = None
        self._latest: Answer | None = None

    @property
    def ready(self) -> bool:
        return not self._shift or self._shift.settled.is_set()

    @property
    def busy(self) -> bool:
        return bool(self._latest and not self._latest.done() and self._shift and self._shift.warm)

    @property
    def pid(self) -> int | None:
        return self._shift.process.pid if self._shift and self._shift.process else None

    def wake(self) -> None:
        self._shift = self._shift or _Shift()

    def ask(self, question: Question) -> Answer:
        self._shift = self._shift or _Shift()
        self._latest = answer = Future[list[int]]()
        self._shift.questions.put(_Request(question, answer, []))
        return answer

    def judge(self, turn: Turn) -> Future[Finding | None]:
        self._shift = self._shift or _Shift()
        answer = Future[Finding | None]()
        self._shift.questions.put(_Request(turn, answer, None))
        return answer

    def close(self) -> None:
        shift, self._shift, self._latest = self._shift, None, None
        if shift:
            shift.end()


class _Shift:
    """A thread that keeps a process going and puts the questions to it, until it is ended."""

    def __init__(self) -> None:
        self.questions = queue.SimpleQueue[_Request | None]()
        self.process: subprocess.Popen[bytes] | None = None
        self.warm = False
        self.settled = threading.Event()
        """Set once the first process has warmed up, or failed to."""
        self._ended = threading.Event()
        threading.Thread(target=self._run, name="thinker", daemon=True).start()

    def end(self) -> None:
        self._ended.set()
        self.questions.put(None)
        if self.process:
            self.process.kill()

    def _run(self) -> None:
        pause = _RESTART_SECONDS
        while not self._ended.is_set():
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                self._serve()
            pause = _RESTART_SECONDS if self.warm else 2 * pause  # it may never be able to start
            self.warm = False
            self.settled.set()
            self._ended.wait(pause)

    def _serve(self) -> None:
        pipe = subprocess.PIPE
        # A group of its own is spared Ctrl-C. In a session of its own it could not give way, as
        # Linux shares the processor out evenly between sessions.
        with subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, process_group=0) as process:
            self.process = process
            try:
                if not self._ended.is_set():
                    self._exchange(process, None, _LONGEST_START)
                    self.warm = True
                    self.settled.set()
                while asked := self.questions.get():
                    self._answer(process, asked)
            finally:
                process.kill()

    def _answer(self, process: subprocess.Popen[bytes], request: _Request) -> None:
        question, answer, reply = request
        if answer.set_running_or_notify_cancel():
            try:
                reply = self._exchange(process, question, _LONGEST_THOUGHT)
            finally:
                answer.set_result(reply)

    def _exchange(
        self, process: subprocess.Popen[bytes], question: Question | Turn | None, seconds: float
    ) -> object:
        assert process.stdin and process.stdout  # noqa: PT018
        watchdog = threading.Timer(seconds, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            if question:
                process.stdin.write(pickle.dumps(question))
                process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            watchdog.cancel()


def _answer_questions() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the game alone
    give_way()
    thinker = PromptThinker()
    thinker.wake()
    reply: object = None  # the first answer, to no question, says that it is ready
    with suppress(EOFError, BrokenPipeError):
        while True:
            os.write(sys.stdout.fileno(), pickle.dumps(reply))
            asked = pickle.load(sys.stdin.buffer)
            answer = thinker.judge(asked) if isinstance(asked, Turn) else thinker.ask(asked)
            reply = answer.result()


if __name__ == "__main__":
    _answer_questions()
