"""WebSocket frames, however they are cut up on their way."""

import asyncio
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby_server.web.socket_link import MAX_MESSAGE_BYTES, MOST_QUEUED_BYTES, SocketLink

MASK = b"\x01\xfe\x80\x33"


def frame(first_byte, payload):
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return (
        bytes([first_byte]) + length + MASK + bytes(b ^ MASK[i % 4] for i, b in enumerate(payload))
    )


def fed(stream, piece=1 << 20):
    """The messages, the faults, and what was written back."""

    async def feed():
        link = SocketLink(transport, None)
        link.on_message = lambda message: message is None or messages.append(message)
        link.on_fault = lambda text: (faults.append(text), link.close())
        for start in range(0, len(stream), piece):
            link.data_received(stream[start : start + piece])

    messages, faults, transport = [], [], mock.Mock(**{"is_closing.return_value": False})
    asyncio.run(feed())
    return messages, faults, [call.args[0] for call in transport.write.call_args_list]


@given(st.lists(st.binary(max_size=300), max_size=5), st.integers(1, 40))
def test_messages_arrive_whole_however_the_stream_is_cut(messages, piece):
    assert fed(b"".join(frame(0x82, message) for message in messages), piece) == (messages, [], [])


def test_fragments_are_joined_and_a_ping_between_them_is_answered():
    stream = frame(0x02, b"ab") + frame(0x89, b"hi") + frame(0x00, b"") + frame(0x80, b"cd")
    assert fed(stream + frame(0x82, b"e")) == ([b"abcd", b"e"], [], [b"\x8a\x02hi"])


@pytest.mark.parametrize(
    ("stream", "cause"),
    [
        (b"\x82\x01x", "must be masked"),
        (b"\x82\xff" + b"\x7f" * 8, "16 KB at most"),
        (frame(0x02, bytes(MAX_MESSAGE_BYTES)) + frame(0x00, b"x"), "16 KB at most"),
        (frame(0x80, b"x"), "not a WebSocket frame"),
        (frame(0xC2, b"x"), "not a WebSocket frame"),
        (frame(0x02, b"x") + frame(0x82, b"x"), "not a WebSocket frame"),
    ],
    ids=range(6),
)
def test_a_bad_frame_is_named_and_nothing_after_it_is_read(stream, cause):
    messages, (fault,), _ = fed(stream + frame(0x82, b"more"))
    assert (messages, cause in fault) == ([], True)


@given(st.binary(max_size=200), st.integers(1, 9))
def test_any_bytes_give_messages_or_one_fault(stream, piece):
    assert len(fed(stream, piece)[1]) <= 1


def test_a_reader_that_falls_too_far_behind_is_cut_off():
    transport = mock.Mock(**{"is_closing.return_value": False})
    transport.get_write_buffer_size.return_value = MOST_QUEUED_BYTES + 1
    SocketLink(transport, None).send(b"more")
    assert (transport.abort.called, transport.write.called) == (True, False)
