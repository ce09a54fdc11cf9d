"""A search in plain Python, spread over frames by its work and so alike on every machine."""

from collections.abc import Generator
from typing import TypeVar

_Answer = TypeVar("_Answer")
Thought = Generator[int, None, _Answer]
"""It pauses often, to say how much work it has just done, and returns its answer."""


def think(
    thought: Thought[_Answer], work_a_frame: int
) -> Generator[int, None, tuple[_Answer, int]]:
    """Yield no buttons for each frame that it takes; return the answer, and how many those were."""
    frames = work = 0
    while True:
        try:
            work += next(thought)
        except StopIteration as finished:
            return finished.value, frames
        if work >= work_a_frame:
            frames, work = frames + 1, 0
            yield 0
