"""Games for one: each has a title screen of its own, and keeps records."""

from client.scenes.scene import Stage
from client.scenes.solo.modes import MODES
from client.scenes.solo.title import SoloTitle

__all__ = ["MODES", "open_solo"]


def open_solo(stage: Stage, game: str) -> None:
    """`game` is one of `MODES`."""
    stage.go(SoloTitle(stage, MODES[game]))
