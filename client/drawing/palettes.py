"""The puyos' colours. Shapes and faces tell them apart too, so colour is never the only clue."""

from typing import Final

from client.drawing.style import Colour
from client.settings import Palette
from shared_engine.games.puyo.field import Puyo

# Red, green, blue, yellow, purple and garbage.
_COLOURS: Final[dict[Palette, tuple[Colour, ...]]] = {
    "classic": (
        (250, 74, 86),
        (72, 204, 96),
        (52, 132, 255),
        (255, 208, 48),
        (186, 100, 246),
        (158, 164, 188),
    ),
    "red_green": (
        (214, 76, 20),
        (128, 236, 226),
        (36, 92, 244),
        (255, 226, 50),
        (150, 110, 176),
        (120, 122, 126),
    ),
    "blue_yellow": (
        (240, 44, 52),
        (70, 226, 190),
        (26, 100, 214),
        (255, 232, 176),
        (226, 120, 214),
        (126, 128, 136),
    ),
    "contrast": (
        (226, 20, 44),
        (30, 200, 70),
        (24, 56, 226),
        (255, 250, 110),
        (255, 150, 255),
        (104, 106, 114),
    ),
}


def puyo_colour(kind: Puyo, palette: Palette) -> Colour:
    return _COLOURS[palette][kind]
