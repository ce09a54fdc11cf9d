"""The lobby as a real process on a real port."""

import asyncio
import urllib.request

import aiohttp
import pytest

from shared_engine.codec import encode
from shared_engine.net import messages
from tests.support.programs import LOBBY


def replies(lobby, *sent):
    """What the lobby answers until it hangs up, and its close code."""

    async def converse():
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{lobby.url}/ws") as socket:
            for data in sent:
                await (socket.send_str(data) if isinstance(data, str) else socket.send_bytes(data))
            return [
                messages.decode_from_lobby(reply.data) async for reply in socket
            ], socket.close_code

    return asyncio.run(asyncio.wait_for(converse(), 30))


def test_bad_clients_are_told_why_and_the_lobby_stays_healthy(programs):
    lobby = programs.lobby()
    for data, cause in [
        (encode(messages.Hello(protocol=99)), "another version"),
        (b"\xc1", "malformed message"),
        ("hello", "binary messages, not text"),
    ]:
        (refusal,), _ = replies(lobby, data)
        assert cause in refusal.text
    assert replies(lobby, bytes(20_000)) == ([], aiohttp.WSCloseCode.MESSAGE_TOO_BIG)
    with urllib.request.urlopen(f"{lobby.url}/healthz") as response:
        assert response.status == 200
    assert "Traceback" not in lobby.stderr


def test_the_lobby_keeps_its_key_across_restarts(programs):
    keys = []
    for _ in range(2):
        lobby = programs.lobby()
        (challenge, _), _ = replies(lobby, encode(messages.Hello()), b"")
        keys.append(challenge.key)
        lobby.stop()
    assert keys[0] == keys[1]


def test_a_lobby_that_is_stopped_tells_its_clients(programs):
    lobby = programs.lobby()
    host = programs.ojama("host", "--server", lobby.url, "--headless")
    host.line()
    lobby.process.terminate()
    assert host.complaint() == "ojama: the lobby has closed"
    assert lobby.process.wait(30) == 0


@pytest.mark.parametrize(
    ("data", "cause"), [("other", "is already in use"), ("lobby/lobby.sqlite3", "cannot write")]
)
def test_a_lobby_that_cannot_start_says_why(programs, data, cause):
    port = programs.lobby().port
    assert cause in programs.start(*LOBBY, "serve", "--port", port, "--data", data).complaint()
