"""Ratings to and from their rows, and the leaderboard that they make."""

from typing import Any, Final

from sqlalchemy import Connection, Row, delete, func, insert, select, tuple_, update

from lobby_server.quick_match.ratings import Rating, after_match
from lobby_server.storage import player_rows
from lobby_server.storage.schema import ratings
from shared_engine.match import Match, Player
from shared_engine.net.listings import SETTLED_AFTER, Standing

# A lucky first win must not top the board, so provisional ratings come after the others.
_ORDER: Final = (ratings.c.matches < SETTLED_AFTER, -ratings.c.mu, ratings.c.key)


def rating(connection: Connection, preset: str, key: bytes) -> Rating:
    chosen = select(ratings.c.mu, ratings.c.sigma).filter_by(preset=preset, key=key)
    return Rating(*(connection.execute(chosen).first() or ()))


def rate(connection: Connection, match: Match, preset: str) -> list[tuple[Rating, Rating]]:
    """Return each seat's rating before the match and after it."""
    before = [rating(connection, preset, key) for key in match.keys]
    after = after_match(before, match.winner)
    for seat, (key, player) in enumerate(zip(match.keys, match.players, strict=True)):
        won = int(match.winner == seat)
        name = player_rows.shown_name(connection, key, player.name)
        latest = after[seat]._asdict() | {"name": name, "cpu": player.cpu}
        counts = {"matches": ratings.c.matches + 1, "wins": ratings.c.wins + won}
        known = update(ratings).filter_by(preset=preset, key=key).values(latest | counts)
        if not connection.execute(known).rowcount:
            first = {"preset": preset, "key": key, "matches": 1, "wins": won}
            connection.execute(insert(ratings).values(latest | first))
    return list(zip(before, after, strict=True))


def take_back(
    connection: Connection, preset: str, key: bytes, before: Rating, after: Rating, *, won: bool
) -> None:
    """Undo one match's change. The matches since are not worked out again."""
    undone = {
        "mu": ratings.c.mu - (after.mu - before.mu),
        "sigma": ratings.c.sigma * (before.sigma / after.sigma),
        "matches": ratings.c.matches - 1,
        "wins": ratings.c.wins - int(won),
    }
    connection.execute(update(ratings).filter_by(preset=preset, key=key).values(undone))
    connection.execute(delete(ratings).filter_by(preset=preset, key=key, matches=0))


def leaderboard(
    connection: Connection, preset: str, skip: int, count: int
) -> tuple[int, tuple[Standing, ...]]:
    total = connection.scalar(select(func.count()).where(ratings.c.preset == preset)) or 0
    ranked = select(ratings).filter_by(preset=preset).order_by(*_ORDER)
    rows = connection.execute(ranked.offset(skip).limit(count))
    return total, tuple(_standing(rank, row) for rank, row in enumerate(rows, start=skip + 1))


def standing(connection: Connection, preset: str, key: bytes) -> Standing | None:
    row = connection.execute(select(ratings).filter_by(preset=preset, key=key)).first()
    if not row:
        return None
    is_ahead = tuple_(*_ORDER) < (row.matches < SETTLED_AFTER, -row.mu, key)
    ahead = connection.scalar(select(func.count()).where(ratings.c.preset == preset, is_ahead))
    return _standing(1 + (ahead or 0), row)


def _standing(rank: int, row: Row[Any]) -> Standing:
    shown = Rating(row.mu, row.sigma).shown
    return Standing(rank, Player(row.name, row.cpu), row.key, shown, row.matches, row.wins)
