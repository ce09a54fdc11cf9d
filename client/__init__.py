"""The game as a player runs it: the `ojama` command and its window."""

import os

# Standard output carries invites and JSON, so pygame must not greet there.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
