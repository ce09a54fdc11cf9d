"""The dashboard's addresses. They share one folder, so that every link in it can be relative."""

import re
from functools import partial
from typing import Final

from aiohttp import web

from lobby_server.admin import lobby_actions, player_actions
from lobby_server.admin.action import Action
from lobby_server.admin.sign_in import SignIn, record
from lobby_server.admin.views import Views
from lobby_server.events.results import results_csv
from lobby_server.lobby import Lobby
from lobby_server.monitor import Monitor
from lobby_server.storage.staff_rows import Deed
from lobby_server.web.callers import lobby_address
from lobby_server.web.rendering import page
from shared_engine.errors import OjamaError

ACTIONS: Final = {
    name: value
    for module in (player_actions, lobby_actions)
    for name, value in vars(module).items()
    if isinstance(value, Action)
}
_ADMINS_VIEWS: Final = ("access", "audit")
_LOCAL_URL: Final = re.compile(r"https?://(127\.|localhost\b|\[::1\])")
_OWN_PAGE: Final = re.compile(r"[a-z]+(\?[\w=&%+.-]*)?", re.ASCII)


def admin_routes(lobby: Lobby, monitor: Monitor) -> list[web.RouteDef]:
    sign_in = SignIn(lobby.services)
    dashboard = _Dashboard(lobby, sign_in, Views(lobby, monitor))
    return [
        web.get("/admin", _into_folder),
        web.get("/admin/", partial(dashboard.show, "overview")),
        *(web.get(f"/admin/{name}", partial(dashboard.show, name)) for name in Views.NAMES),
        web.get("/admin/results.csv", dashboard.results),
        web.post("/admin/act", dashboard.act),
        web.get("/admin/sign-in", sign_in.show_sign_in),
        web.post("/admin/sign-in", sign_in.sign_in),
        web.post("/admin/sign-out", sign_in.sign_out),
        web.get("/admin/setup", sign_in.show_setup),
        web.post("/admin/setup", sign_in.set_up),
    ]


async def _into_folder(_: web.Request) -> web.Response:
    raise web.HTTPSeeOther("admin/")


class _Dashboard:
    def __init__(self, lobby: Lobby, sign_in: SignIn, views: Views) -> None:
        self._lobby = lobby
        self._sign_in = sign_in
        self._views = views

    async def show(self, name: str, request: web.Request) -> web.Response:
        staff = await self._sign_in.staff(request)
        if name in _ADMINS_VIEWS and not staff.is_admin:
            raise web.HTTPForbidden(text="Only the admin can see that.\n")
        await self._catch_up()
        values = await getattr(self._views, name)(request.query)
        values |= {"remark": "", "failed": {}}
        if "X-Refresh" not in request.headers:
            values |= {"remark": staff.remark, "failed": staff.failed}
            if staff.remark:
                staff.remark, staff.failed = "", {}
                await self._sign_in.save(request, staff)
        node = self._lobby.node
        others = node.roster.others if node else []
        return page(
            f"admin/{name}",
            view=name,
            here=f"{name}?{request.rel_url.raw_query_string}",
            staff=staff,
            links_are_local=_LOCAL_URL.match(self._url(request)),
            lobby_url=self._url(request),
            draining=self._lobby.rooms.draining and all(one.draining for one in others),
            redis_fault=node.roster.fault if node else "",
            storage_fault=self._lobby.services.archive.fault,
            **values,
        )

    async def act(self, request: web.Request) -> web.Response:
        staff = await self._sign_in.staff(request)
        form = await self._sign_in.form(request, staff) | {"lobby_url": self._url(request)}
        name, back, services = form.get("action", ""), form.get("back", ""), self._lobby.services
        if name not in ACTIONS:
            raise web.HTTPBadRequest(text="There is no such action.\n")
        if ACTIONS[name].admin_only and not staff.is_admin:
            raise web.HTTPForbidden(text="Only the admin can do that.\n")
        await self._catch_up()
        try:
            done = await ACTIONS[name].handler(self._lobby, form)
        except OjamaError as error:
            staff.note_failure(f"That did not work: {error}.", form)
        else:
            staff.remark, staff.failed = done.remark, {}
            at = int(services.unix_time())
            record(services, Deed(at, staff.name, name, done.subject, done.detail))
            if self._lobby.node:
                await self._lobby.node.rulings.publish()
        await self._sign_in.save(request, staff)
        raise web.HTTPSeeOther(back if _OWN_PAGE.fullmatch(back) else "./")

    async def results(self, request: web.Request) -> web.Response:
        await self._sign_in.staff(request)
        await self._catch_up()
        chosen = [
            one for one in self._lobby.rooms.bookings if one.event == request.query.get("event")
        ]
        if not chosen:
            raise web.HTTPNotFound(text="There is no such event.\n")
        return web.Response(
            body=results_csv(sorted(chosen, key=lambda one: one.number), self._url(request)),
            content_type="text/csv",
            charset="utf-8",
            headers={"Content-Disposition": 'attachment; filename="results.csv"'},
        )

    async def _catch_up(self) -> None:
        """The last request may have gone to another node."""
        if self._lobby.node:
            await self._lobby.node.rulings.catch_up()

    def _url(self, request: web.Request) -> str:
        return lobby_address(self._lobby.services.config, request)
