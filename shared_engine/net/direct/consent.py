"""A direct lane shows each player's address to the other, so each says where that is welcome."""

from typing import Final, Literal

Consent = Literal["invited", "unrated", "never"]
USUAL_CONSENT: Final[Consent] = "invited"


def consents(consent: str, *, rated: bool, invite_only: bool) -> bool:
    """A word that only a later version knows counts as no."""
    return not rated and (consent == "unrated" or (consent == "invited" and invite_only))
