"""Every word on screen comes from a catalogue here, by a key such as `title.play`."""

import tomllib
from functools import cache
from importlib import resources


@cache
def catalogue(language: str = "en") -> dict[str, str]:
    source = resources.files(__name__).joinpath(f"{language}.toml").read_text(encoding="utf-8")
    return {
        f"{section}.{name}": text
        for section, entries in tomllib.loads(source).items()
        for name, text in entries.items()
    }


def tr(key: str, /, **values: object) -> str:
    return catalogue()[key].format_map(values)


def sentence(message: str) -> str:
    """An error's message, which is written to follow `ojama: `, as a sentence of its own."""
    return f"{message[:1].upper()}{message[1:]}."


def clock_time(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
