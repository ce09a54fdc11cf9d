"""Signing in to the dashboard, and the checks on every request after that.

No address is trusted, not even this computer's: a tunnel makes strangers look local.
"""

import asyncio
import hmac
import logging
import secrets
from urllib.parse import urlsplit

from aiohttp import web

from lobby_server.access.addresses import household
from lobby_server.access.allowance import Allowance, Allowances
from lobby_server.admin import accounts
from lobby_server.admin.sessions import SESSION_SECONDS, Sessions, Staff
from lobby_server.services import Services
from lobby_server.storage import staff_rows
from lobby_server.web.callers import ADDRESS, IS_HTTPS
from lobby_server.web.rendering import page
from shared_engine.net.keys import fingerprint

logger = logging.getLogger(__name__)

Form = dict[str, str]


def record(services: Services, deed: staff_rows.Deed) -> None:
    """The audit log gets it as soon as it can be written, and the lobby's log at once."""
    logger.info(
        "staff acted", extra={"who": deed.who, "action": deed.action, "subject": deed.subject}
    )
    services.archive.put(object(), staff_rows.record, deed)


class SignIn:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._sessions = Sessions(services)
        # Browsers share cookies among the ports of a host, so each lobby has its own name.
        self._cookie = f"ojama_{fingerprint(services.key.public)[:8]}"
        self._attempts = Allowances(burst=5, per_second=1 / 60)
        self._all_attempts = Allowance(burst=30, per_second=1)
        self._hashing = asyncio.Lock()

    async def staff(self, request: web.Request) -> Staff:
        """A password that has been reset, even by another process, ends its sessions."""
        if staff := await self._sessions.get(request.cookies.get(self._cookie, "")):
            account = await self._services.database.read(staff_rows.account, staff.name)
            if account and accounts.hash_token(account.password_hash or "") == staff.password_mark:
                return staff
        raise web.HTTPSeeOther("sign-in")

    async def save(self, request: web.Request, staff: Staff) -> None:
        await self._sessions.put(request.cookies[self._cookie], staff)

    async def form(self, request: web.Request, staff: Staff | None = None) -> Form:
        """What was posted, if it came from the dashboard's own pages."""
        origin, public = request.headers.get("Origin"), urlsplit(self._services.config.public_url)
        foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
        own = {f"{scheme}://{request.host}" for scheme in ("http", "https")}
        if foreign or origin not in (None, *own, f"{public.scheme}://{public.netloc}"):
            raise web.HTTPForbidden(text="That request came from another site.\n")
        try:
            posted = await request.post()
        except (ValueError, LookupError):
            raise web.HTTPBadRequest(text="That is not a form.\n") from None
        form = {name: value for name, value in posted.items() if isinstance(value, str)}
        token = form.pop("csrf", "").encode(errors="replace")
        if staff and not hmac.compare_digest(token, staff.csrf.encode()):
            raise web.HTTPForbidden(text="That form is out of date; go back and load it again.\n")
        return form

    async def show_sign_in(self, _: web.Request) -> web.Response:
        return page("admin/sign_in", name=accounts.ADMIN, complaint="")

    async def sign_in(self, request: web.Request) -> web.Response:
        form, now = await self.form(request), self._services.now()
        name, attempts = (
            form.get("name", accounts.ADMIN).strip().lower(),
            self._attempts[household(request[ADDRESS])],
        )
        if not (attempts.take(now) and self._all_attempts.take(now)):
            return page(
                "admin/sign_in", 429, name=name, complaint="Too many attempts. Wait a minute."
            )
        account = await self._services.database.read(staff_rows.account, name)
        stored = account.password_hash if account else None
        async with self._hashing:
            right = await asyncio.to_thread(accounts.is_password, form.get("password", ""), stored)
        if not (right and stored):
            logger.warning("a sign-in failed", extra={"address": str(request[ADDRESS])})
            return page(
                "admin/sign_in", 403, name=name, complaint="That name or password is wrong."
            )
        attempts.refund()
        return await self._begin(request, name, stored, "sign_in")

    async def sign_out(self, request: web.Request) -> web.Response:
        await self.form(request, await self.staff(request))
        await self._sessions.end(request.cookies[self._cookie])
        raise web.HTTPSeeOther("sign-in")

    async def show_setup(self, request: web.Request) -> web.Response:
        return await self._setup_page(request.query.get("token", ""), "")

    async def set_up(self, request: web.Request) -> web.Response:
        form, database = await self.form(request), self._services.database
        token, password = form.get("token", ""), form.get("password", "")
        account = await database.read(staff_rows.invited, accounts.hash_token(token))
        if not account or len(password) < accounts.SHORTEST_PASSWORD:
            return await self._setup_page(
                token, f"Use {accounts.SHORTEST_PASSWORD} characters or more."
            )
        if password != form.get("again", password):
            return await self._setup_page(token, "The two passwords differ.")
        async with self._hashing:
            hashed = await asyncio.to_thread(accounts.hash_password, password)
        if not await database.write(staff_rows.set_password, account.token_hash, hashed):
            return await self._setup_page(token, "")
        return await self._begin(request, account.name, hashed, "set_password")

    async def _setup_page(self, token: str, complaint: str) -> web.Response:
        account = await self._services.database.read(staff_rows.invited, accounts.hash_token(token))
        status = 403 if not account else 400 if complaint else 200
        values = {"account": account, "token": token, "shortest": accounts.SHORTEST_PASSWORD}
        return page("admin/setup", status, complaint=complaint, **values)

    async def _begin(self, request: web.Request, name: str, hashed: str, how: str) -> web.Response:
        services, session = self._services, secrets.token_urlsafe()
        staff = Staff(name, accounts.hash_token(hashed), services.unix_time() + SESSION_SECONDS)
        await self._sessions.put(session, staff)
        record(services, staff_rows.Deed(int(services.unix_time()), name, how))
        # With no Path it covers this folder alone, whatever prefix a proxy has put before it.
        cookie = f"{self._cookie}={session}; HttpOnly; SameSite=Strict; Max-Age={SESSION_SECONDS}"
        if request[IS_HTTPS] or request.headers.get("Origin", "").startswith("https:"):
            cookie += "; Secure"
        return web.Response(status=303, headers={"Location": "./", "Set-Cookie": cookie})
