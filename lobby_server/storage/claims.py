"""What the frequent writes claim, so that nodes can make them side by side."""

from collections.abc import Callable, Iterable, Mapping
from typing import Final

from lobby_server.storage import match_rows, player_rows, staff_rows
from lobby_server.storage.backend import Claims
from shared_engine.match import Match

Write = tuple[Callable[..., object], tuple[object, ...]]
"""The work, and its arguments after the connection."""


def _of_match(match: Match, filing: match_rows.Filing) -> list[bytes]:
    rated_players = match.keys if filing.rated and match.verdict else ()
    return [match.id.encode(), *rated_players]


_CLAIMS: Final[Mapping[object, Callable[..., list[bytes]]]] = {
    match_rows.save: _of_match,
    player_rows.note_seen: lambda key, *_: [key],
    player_rows.add_report: lambda report: [report.reporter],
    staff_rows.record: lambda _: [],
}


def claims_of(writes: Iterable[Write]) -> Claims:
    """Work that is not listed here may touch anything."""
    claims = []
    for work, arguments in writes:
        if work not in _CLAIMS:
            return None
        claims += _CLAIMS[work](*arguments)
    return claims
