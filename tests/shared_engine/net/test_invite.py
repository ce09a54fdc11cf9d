import pytest

from shared_engine.net.invite import AddressError, Invite, parse_invite, parse_lobby

KEY = "abcdefgh234567ab"
INVITE = f"http://192.0.2.7:7465/r/K7M2QX#{KEY}"


@pytest.mark.parametrize(
    "text",
    [
        INVITE,
        f"  {INVITE}\r\n",
        f"come and play: <{INVITE}>, quick!",
        f"あそぼ{INVITE}です",
        INVITE.upper(),
        INVITE.lower(),
        INVITE.removeprefix("http://"),
        INVITE.replace("#", "/%23"),
        INVITE.replace("K7M2QX", "Ｋ７Ｍ２\u200bＱＸ"),
    ],
)
def test_an_invite_reads_the_same_however_it_was_pasted(text):
    assert str(parse_invite(text)) == INVITE


@pytest.mark.parametrize("lobby", ["https://games.example/ojama", "http://[::1]:80"])
def test_any_lobby_can_be_invited_to(lobby):
    assert parse_invite(f"{lobby}/r/K7M2QX") == Invite(lobby, "K7M2QX")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("K7M2QX", "'K7M2QX' is not an invite"),
        ("", "is not an invite"),
        (INVITE[:-3], "cut off"),
        ("http://host:99999/r/K7M2QX", "Port out of range"),
    ],
)
def test_a_bad_invite_is_named(text, cause):
    with pytest.raises(AddressError, match=cause):
        parse_invite(text)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("games.example", "http://games.example:7465"),
        ("Games.Example:81/", "http://games.example:81"),
        ("wss://games.example/ws", "https://games.example"),
        (INVITE, "http://192.0.2.7:7465"),
    ],
)
def test_a_lobbys_address_may_be_typed_in_short(text, url):
    assert parse_lobby(text) == url


@pytest.mark.parametrize("text", ["", "ftp://games.example", "two words", "a..b", "http://[::1"])
def test_a_bad_address_is_named(text):
    with pytest.raises(AddressError, match="not a lobby's address"):
        parse_lobby(text)
