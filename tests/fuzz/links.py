"""Pasted text. An input's first character says which parser gets the rest."""

from yarl import URL

from shared_engine.games.puyo import notation, puyop
from shared_engine.games.puyo.pair import landed
from shared_engine.net.invite import parse_invite, parse_lobby
from tests.fuzz.faults import already_accepted


def feed(data):
    text = data.decode(errors="surrogateescape")  # as a command's arguments are
    parsers = _invite, _lobby, _puyop, _field
    parsers[ord(text[:1] or "0") % len(parsers)](text[1:])


def corpus():
    field = "...G../YRRRRG/YYBGG#"
    link = puyop.format_url(notation.parse_field(field))
    texts = [
        "0http://127.0.0.1:7465/r/ABC234#abcdefgh23456722",
        "0play me! <https://example.org/ojama/r/abc234/%23abcdefgh23456722>",
        "0[::1]:80/r/ＡＢＣ２３４",
        "1localhost",
        "1wss://user@ぷよ.example:443/ojama/ws?a#b",
        "1 <http://[::1]:7465/r/ABC234/> ",
        f"2{link}",
        f"2see ({link}_0a1c6u).",
        f"3{field}",
        "3。。ｒ。。。\r\nO @ b b p p\n",
    ]
    return [text.encode() for text in texts]


def _invite(text):
    invite = parse_invite(text)
    _check_usable(invite.lobby)
    assert str(invite).isprintable()


def _lobby(text):
    _check_usable(parse_lobby(text))


def _check_usable(lobby):
    """It is shown on screens, and given to aiohttp, which reads it with yarl."""
    assert lobby.isprintable(), repr(lobby)
    assert URL(f"{lobby}/ws").raw_host.encode("idna")


def _puyop(text):
    field, moves = puyop.parse_url(text)
    with already_accepted():
        assert puyop.parse_url(puyop.format_url(field, moves)) == (field, moves)
    field = field.settled()
    for move in moves[:100]:
        field = field.with_cells(landed(field.heights(), *move))
    field.resolve()


def _field(text):
    field = notation.parse_field(text).settled()
    with already_accepted():
        assert notation.parse_rows(notation.format_rows(field)) == field
    field.resolve()
