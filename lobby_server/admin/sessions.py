"""Who is signed in to the dashboard. A cluster keeps that in Redis, so that every node knows."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Final

from lobby_server.admin import accounts
from lobby_server.cluster.exchange import ExchangeError
from lobby_server.services import Services
from shared_engine.codec import Codec, encode

SESSION_SECONDS: Final = 12 * 3600


@dataclass
class Staff:
    """Someone who is signed in."""

    name: str
    password_mark: str
    """It changes with their password, and is of no help in guessing that."""
    expires_at: float
    csrf: str = field(default_factory=secrets.token_hex)
    remark: str = ""
    """What the next page says of their last action."""
    failed: dict[str, str] = field(default_factory=dict)
    """That action's form if it failed, so that what was typed is not lost."""

    @property
    def is_admin(self) -> bool:
        return self.name == accounts.ADMIN

    def note_failure(self, remark: str, form: dict[str, str]) -> None:
        """No page shows a password again, and Redis must not hold one."""
        self.remark = remark
        self.failed = {name: value for name, value in form.items() if name != "password"}


_STAFF: Final = Codec[Staff](Staff)


class Sessions:
    """While Redis is down, a node has only the sessions that began on it since."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._own: dict[str, Staff] = {}

    async def get(self, session: str) -> Staff | None:
        staff, exchange = self._own.get(session), self._services.exchange
        if session and exchange and not staff:
            with suppress(ExchangeError):
                data = await exchange.get(_name(session))
                staff = _STAFF.decode(data) if data else None
        return staff if staff and staff.expires_at > self._services.unix_time() else None

    async def put(self, session: str, staff: Staff) -> None:
        now, exchange = self._services.unix_time(), self._services.exchange
        self._own = {key: one for key, one in self._own.items() if one.expires_at > now}
        if exchange and session not in self._own:
            with suppress(ExchangeError):
                await exchange.put(_name(session), encode(staff), staff.expires_at - now)
                return
        self._own[session] = staff

    async def end(self, session: str) -> None:
        if not self._own.pop(session, None) and self._services.exchange:
            await self._services.exchange.put(_name(session), None, 0)


def _name(session: str) -> str:
    return f"staff:{accounts.hash_token(session)}"
