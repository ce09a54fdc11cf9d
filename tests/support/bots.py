"""Commands for outside bots."""

import shlex
import subprocess
import sys

from tests.support import ROOT

_join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
EXAMPLE = _join([sys.executable, str(ROOT / "examples/bot.py")])


def bot_that(turn, hello="""print('{"ready": true}')"""):
    """It runs one line of Python for each turn, which is in `it`."""
    lines = "import json, os, sys, time", "input()", hello, "for it in map(json.loads, sys.stdin):"
    program = "\n".join([*lines, f" {turn}"])
    return _join([sys.executable, "-c", program])
