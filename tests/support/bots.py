"""Commands for outside bots."""

import shlex
import sys

from tests.support import ROOT

EXAMPLE = shlex.join([sys.executable, str(ROOT / "examples/bot.py")])


def bot_that(turn, hello="""print('{"ready": true}')"""):
    """It runs one line of Python for each turn, which is in `it`."""
    lines = "import json, os, sys, time", "input()", hello, "for it in map(json.loads, sys.stdin):"
    program = "\n".join([*lines, f" {turn}"])
    return shlex.join([sys.executable, "-c", program])
