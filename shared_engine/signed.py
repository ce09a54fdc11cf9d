"""A signed statement as it is sent and stored. `net.tickets` makes and opens them."""

from typing import Annotated

from msgspec import Meta, Struct

Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]


class Signed(Struct, frozen=True, array_like=True):
    """The very bytes that were signed, so a statement needs no canonical form."""

    payload: bytes
    signature: Signature
