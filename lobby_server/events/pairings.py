"""Pairings as organisers paste them: from a spreadsheet, a bracket site, or a chat message."""

import csv
import re
import unicodedata
from typing import Final

from shared_engine.errors import OjamaError, quoted
from shared_engine.match import Player

MOST_PAIRINGS: Final = 256

_BULLET: Final = re.compile(
    r"^(?:(?:table|match|game)\s*#?\d+\s*[.):-]?|#?\d+[.):]|[-*\N{BULLET}])\s+", re.IGNORECASE
)
_WORDS: Final = re.compile(r"\s+(?:vs?\.?|versus|\uff56\uff53|対)\s+", re.IGNORECASE)
_MARKS: Final = re.compile(
    r"\s+[-\N{EN DASH}\N{EM DASH}|/x\N{MULTIPLICATION SIGN}]\s+|[\uff0c\u3001]"
)
_HEADING: Final = re.compile(
    r"(?:player|name|seat|p)\s*_?[12ab]|player|name|opponent|home|away", re.IGNORECASE
)
_BYE: Final = re.compile(r"[(\[]?bye[)\]]?|-*", re.IGNORECASE)
_FILLER: Final = re.compile(r"vs?\.?|versus", re.IGNORECASE)
_EDGES: Final = " \u3000\ufeff\u200b"


def parse_pairings(text: str) -> list[tuple[str, str]]:
    """A heading row and byes are left out. Any other line that is not two names is an error."""
    plain = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    pairings: list[tuple[str, str]] = []
    for number, typed in enumerate(plain.splitlines(), start=1):
        cells = _cells(typed.strip(_EDGES))
        if not any(cells) or (not pairings and sum(map(bool, map(_HEADING.fullmatch, cells))) > 1):
            continue
        if len(cells) > 2 and cells[0].isdecimal():
            del cells[0]  # the table's number
        while len(cells) > 2 and not cells[-1]:
            cells.pop()
        if len(cells) != 2:
            raise OjamaError(f"line {number}: {quoted(typed)} is not two names, like Aki vs Bo")
        try:
            first, second = (Player(name).name for name in cells)
        except ValueError as error:
            raise OjamaError(f"line {number}: {error}") from None
        if not (_BYE.fullmatch(first) or _BYE.fullmatch(second)):
            pairings.append((first, second))
    if not 0 < len(pairings) <= MOST_PAIRINGS:
        raise OjamaError(f"paste from 1 to {MOST_PAIRINGS} pairings, one a line, like Aki vs Bo")
    return pairings


def _cells(line: str) -> list[str]:
    """The surest separator is tried first, so that a name may hold the others."""
    plain = _BULLET.sub("", line)
    if "\t" in line:
        cells = line.split("\t")
    elif _WORDS.search(plain):
        cells = _WORDS.split(plain)
    elif "," in plain or ";" in plain:
        delimiter = ";" if ";" in plain else ","
        cells = next(
            csv.reader(
                [plain[:2000].replace("\0", " ")], delimiter=delimiter, skipinitialspace=True
            )
        )
    else:
        cells = _MARKS.split(plain)
    names = [cell.strip(_EDGES) for cell in cells]
    return [name for name in names if len(names) < 3 or not _FILLER.fullmatch(name)]
