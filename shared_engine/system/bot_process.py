"""Somebody's program, which answers each line that it is sent with one of its own."""

import codecs
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Final

from shared_engine.cpu.bot_protocol import BotError
from shared_engine.errors import OjamaError, quoted
from shared_engine.system.files import reason

_LONGEST_LINE: Final = 1 << 16
_SECONDS_TO_END: Final = 0.5

_running: set["BotProcess"] = set()


class BotProcess:
    """A thread does the reading and writing, so a program that does neither holds nobody up."""

    def __init__(self, command: str) -> None:
        try:
            self._process = subprocess.Popen(
                _words(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONUNBUFFERED": "1"},
                start_new_session=True,  # so that its children can be ended with it
            )
        except (OSError, ValueError) as error:
            cause = reason(error) if isinstance(error, OSError) else str(error).lower()
            raise OjamaError(f"cannot run {quoted(command)}: {cause}") from None
        self._lines = queue.SimpleQueue[tuple[bytes, Future[bytes]] | None]()
        _running.add(self)
        _end_all_if_terminated()
        threading.Thread(target=self._converse, name="bot", daemon=True).start()

    def ask(self, line: bytes) -> Future[bytes]:
        """It fails with a `BotError` if the program ends."""
        answer = Future[bytes]()
        self._lines.put((line, answer))
        return answer

    def end(self, *, gently: bool) -> None:
        """A program that is ended gently sees its input close, and has a moment to tidy up."""
        if self not in _running:
            return
        _running.remove(self)
        self._lines.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_END * gently)
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def _converse(self) -> None:
        with suppress(OSError), self._process:
            while asked := self._lines.get():
                line, answer = asked
                try:
                    answer.set_result(self._exchange(line))
                except BotError as error:
                    answer.set_exception(error)

    def _exchange(self, line: bytes) -> bytes:
        process = self._process
        assert process.stdin and process.stdout  # noqa: PT018
        with suppress(OSError):  # what it said before it ended still counts
            process.stdin.write(line + b"\n")
            process.stdin.flush()
        while answer := process.stdout.readline(_LONGEST_LINE):
            if len(answer) == _LONGEST_LINE:
                raise BotError(f"answered with a line of over {_LONGEST_LINE >> 10} KB")
            if answer := answer.removeprefix(codecs.BOM_UTF8).strip():
                return answer
        try:
            raise BotError(f"ended with status {process.wait(_SECONDS_TO_END)}")
        except subprocess.TimeoutExpired:
            raise BotError("closed its output") from None


def _end_all_if_terminated() -> None:
    """In sessions of their own they would miss the signal, and one that hangs would live on."""

    def pass_away(kind: int, _frame: object) -> None:
        for bot in list(_running):
            bot.end(gently=False)
        signal.signal(kind, signal.SIG_DFL)
        signal.raise_signal(kind)

    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        for kind in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(kind) is signal.SIG_DFL:
                signal.signal(kind, pass_away)


def _words(command: str) -> str | list[str]:
    if not command.strip():
        raise ValueError("there is no command")
    if sys.platform == "win32":
        return command
    return [os.path.expanduser(word) for word in shlex.split(command)]  # noqa: PTH111
