"""Writes that wait their turn, on a real database."""

import asyncio

from lobby_server.pending import Tasks
from lobby_server.storage import match_rows
from lobby_server.storage.archive import Archive
from lobby_server.storage.database import Database
from tests.support.stores import RATED, match_between


def faulty(_connection):
    raise ValueError("a fault in the lobby's own code")


def test_a_write_that_can_never_succeed_takes_no_other_down_with_it(tmp_path, caplog):
    matches = [match_between("A", "B", number) for number in range(4)]

    async def store_them():
        async with Database.opened(tmp_path) as database:
            tasks = Tasks()
            archive = Archive(database, tasks)
            for match in matches:
                archive.put(match.id, match_rows.save, match, RATED)
                if match is matches[1]:
                    archive.put("faulty", faulty)
            for _ in range(10):
                archive.tick(0)
                await asyncio.gather(*tasks.running, return_exceptions=True)
            return len(archive), [await database.read(match_rows.load, one.id) for one in matches]

    assert asyncio.run(store_them()) == (0, matches)
    assert caplog.messages.count("a write can never succeed, and is dropped") == 1
