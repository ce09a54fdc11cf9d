"""The files beside the database, and throwing away what has been kept long enough."""

import asyncio
import logging
from contextlib import suppress
from pathlib import Path
from typing import Final

from lobby_server.services import Services
from lobby_server.storage import match_rows
from shared_engine import replay
from shared_engine.errors import OjamaError
from shared_engine.match import Match
from shared_engine.system import files

MOST_DESYNCS_KEPT: Final = 100
_PRUNE_EVERY: Final = 3600
_DAY: Final = 86_400
logger = logging.getLogger(__name__)


def save_replay(folder: Path, name: str, match: Match) -> None:
    try:
        files.write(folder / f"{name}{replay.SUFFIX}", replay.dump(match), replace=True)
    except OjamaError as error:
        logger.error("a replay cannot be saved", extra={"cause": str(error)})


def save_desync(folder: Path, name: str, match: Match) -> None:
    """Any client can cause one, so they must not be able to fill the disk."""
    save_replay(folder, name, match)
    with suppress(OSError):
        cases = sorted(folder.glob(f"*{replay.SUFFIX}"), key=lambda path: path.stat().st_mtime_ns)
        for path in cases[:-MOST_DESYNCS_KEPT]:
            path.unlink()


async def prune_replays(services: Services) -> None:
    """Until cancelled."""
    while days := services.config.keep_replays_days:
        before = int(services.unix_time()) - days * _DAY
        try:
            while count := await services.database.write_claiming((), match_rows.prune, before):
                logger.info("removed old replays", extra={"count": count})
        except OjamaError as error:
            logger.error("old replays cannot be removed", extra={"cause": str(error)})
        await asyncio.sleep(_PRUNE_EVERY)
