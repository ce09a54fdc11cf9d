"""How a version error offers the game that a lobby's operator provides.

The offer is a part of the error's text, which a game of any age can show.
"""

import re


def with_offer(problem: str, address: str) -> str:
    if not address:
        return problem
    return f"{problem}; the game that suits this lobby can be downloaded from {address}"


def offered_in(message: str) -> str:
    """The address that `with_offer` put in `message`, if it did."""
    found = re.search(r"downloaded from (https?://\S+)$", message)
    return found[1] if found else ""
