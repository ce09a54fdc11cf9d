"""Each game as the window presents it: a package with a `Game`, and its words in each language."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any, Final

from client.games.game import Game

GAMES: Final[dict[str, Game[Any]]] = {
    name: import_module(f"{__name__}.{name}").GAME
    for name in ("puyo", "tris", "blast")
    if find_spec(f"{__name__}.{name}")
}
