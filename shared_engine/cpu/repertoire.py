"""The CPUs of the games other than Puyo. They think a little on each frame, and need no thinker."""

from typing import Final

from shared_engine.cpu import blast, tris

OTHER_GAMES: Final = {"tris": tris.new_cpu, "blast": blast.new_cpu}
"""Each takes `easy`, `normal` or `hard`, and a stream of its own."""
