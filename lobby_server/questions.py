"""Questions that take the database to answer."""

import logging
from typing import Final

from lobby_server.peer import DeclinedError, Peer
from lobby_server.pending import Pending
from lobby_server.services import Services
from lobby_server.storage import match_rows, rating_rows
from shared_engine import replay
from shared_engine.errors import OjamaError
from shared_engine.net import messages
from shared_engine.net.listings import PAGE_ROWS
from shared_engine.net.messages import AskHistory, AskLeaderboard, AskReplay, Cause, Message

_MOST_AT_ONCE: Final = 4
logger = logging.getLogger(__name__)


class Questions:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._open: dict[Peer, list[Pending[Message]]] = {}

    def ask(self, peer: Peer, question: AskLeaderboard | AskHistory | AskReplay) -> None:
        answers = self._open.setdefault(peer, [])
        if len(answers) == _MOST_AT_ONCE:
            raise DeclinedError(Cause.BUSY, "the lobby is still answering your last questions")
        answers.append(self._services.start(self._answer(peer.key, question)))

    def tick(self) -> None:
        for peer, answers in list(self._open.items()):
            while answers and answers[0].done():
                peer.send(answers.pop(0).result())
            if not answers:
                del self._open[peer]

    async def _answer(
        self, key: bytes, question: AskLeaderboard | AskHistory | AskReplay
    ) -> Message:
        read = self._services.database.read
        try:
            match question:
                case AskLeaderboard(preset, page):
                    total, rows = await read(
                        rating_rows.leaderboard, preset, page * PAGE_ROWS, PAGE_ROWS
                    )
                    own = await read(rating_rows.standing, preset, key)
                    return messages.Leaderboard(preset, page, total, rows, own)
                case AskHistory(page):
                    total, past = await read(
                        match_rows.history, match_rows.played_by(key), page * PAGE_ROWS, PAGE_ROWS
                    )
                    return messages.History(page, total, past)
                case AskReplay(match_id):
                    if stored := await read(match_rows.load, match_id):
                        return messages.ReplayFile(match_id, replay.dump(stored))
                    return messages.Notice(
                        Cause.UNKNOWN_MATCH, "the lobby does not have that replay"
                    )
        except OjamaError as error:
            logger.error("records cannot be read", extra={"cause": str(error)})
            return messages.Notice(Cause.LOBBY_FAULT, "the lobby cannot read its records")
