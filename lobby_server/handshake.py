"""From a new connection to a proven identity."""

import secrets

from lobby_server.peer import Peer, RefusalError
from shared_engine.net.keys import Key, is_signed
from shared_engine.net.messages import (
    LOGIN_PURPOSE,
    Cause,
    Challenge,
    FromClient,
    Hello,
    Login,
    Welcome,
)


def greet(peer: Peer, message: FromClient, lobby_key: Key) -> None:
    match message:
        case Hello() if not peer.nonce:
            _check_versions(message)
            peer.nonce = secrets.token_bytes(32)
            peer.send(Challenge(lobby_key.public, peer.nonce))
        case Login(key, signature, player) if peer.nonce:
            if not is_signed(key, LOGIN_PURPOSE, lobby_key.public + peer.nonce, signature):
                raise RefusalError(Cause.BAD_LOGIN, "the login's signature is wrong")
            peer.key, peer.player = key, player
            peer.send(Welcome())
        case _:
            raise out_of_turn(message)


def out_of_turn(message: FromClient) -> RefusalError:
    return RefusalError(Cause.MALFORMED, f"the message {type(message).__name__} came out of turn")


def _check_versions(theirs: Hello) -> None:
    ours = Hello()
    if theirs != ours:
        older = (theirs.protocol, theirs.engine) < (ours.protocol, ours.engine)
        raise RefusalError(
            Cause.VERSION,
            f"the lobby runs another version of Ojama (protocol {ours.protocol}, engine "
            f"{ours.engine}; yours is protocol {theirs.protocol}, engine {theirs.engine}); "
            f"update {'your game' if older else 'the lobby'}",
        )
