"""A trained player: a search budget and weights, as a small TOML file of numbers."""

import unicodedata
from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta

from shared_engine.cpu.mind import FEWEST_NODES, MOST_NODES, Mind
from shared_engine.cpu.weights import LARGEST_WEIGHT, SHIPPED
from shared_engine.errors import OjamaError, quoted
from shared_engine.system import files
from shared_engine.system.option_table import (
    OptionError,
    check_known,
    check_size,
    converted,
    read_table,
)

FORMAT_VERSION: Final = 1
SUFFIX: Final = ".toml"

_MOST_BYTES: Final = 100_000
_FORMAT: Final = "format"
_BUDGET: Final = {
    "nodes": Annotated[int, Meta(ge=FEWEST_NODES, le=MOST_NODES)],
    "futures": Annotated[int, Meta(ge=1, le=6)],
    "horizon": Annotated[int, Meta(ge=3, le=20)],
}
_WEIGHT: Final = Annotated[float, Meta(ge=-LARGEST_WEIGHT, le=LARGEST_WEIGHT)]
_IF_ABSENT: Final = {"trigger_links": 1.0}
"""Weights that older files lack, at the value that those were played with."""


def dump_player(mind: Mind) -> bytes:
    head = {_FORMAT: FORMAT_VERSION} | {name: getattr(mind, name) for name in _BUDGET}
    tables = (head, *(part._asdict() for part in mind.weights))
    lines = ("".join(f"{name} = {value}\n" for name, value in table.items()) for table in tables)
    return "\n".join(("# An Ojama player.", *lines)).encode()


def load_player(path: Path) -> Mind:
    text = files.decode_text(files.read_bytes(path, _MOST_BYTES), str(path))
    try:
        return _parse(text)
    except OptionError as error:
        raise OjamaError(f"{path}: {error}") from None


def _parse(text: str) -> Mind:
    check_size(text)
    table = _IF_ABSENT | read_table(unicodedata.normalize("NFKC", text), {})
    if _FORMAT not in table:
        raise OptionError("this is not a trained player: it has no format line")
    if (version := converted(_FORMAT, table.pop(_FORMAT), int)) != FORMAT_VERSION:
        raise OptionError(
            f"the player has format {quoted(version)} and this Ojama reads format "
            f"{FORMAT_VERSION}; update Ojama"
        )
    kinds = _BUDGET | dict.fromkeys(SHIPPED.named(), _WEIGHT)
    for key in table:
        check_known(key, kinds)
    if missing := [key for key in kinds if key not in table]:
        raise OptionError(f"the player lacks a value for {missing[0]}")
    values = {key: converted(key, table[key], kind) for key, kind in kinds.items()}
    return Mind(**{key: values[key] for key in _BUDGET}, weights=SHIPPED.changed(values))
