"""What staff can do to a player."""

import ipaddress
import re

from lobby_server.access.enforcement import give_name
from lobby_server.admin.action import Done, action, typed
from lobby_server.admin.orders import Ban, Kick
from lobby_server.admin.sign_in import Form
from lobby_server.cluster.errands import ask_all, unheard
from lobby_server.lobby import Lobby
from lobby_server.storage import player_rows
from shared_engine.errors import OjamaError, quoted
from shared_engine.match import MAX_NAME_LENGTH
from shared_engine.net.keys import FINGERPRINT_LENGTH

_FINGERPRINT = re.compile(rf"[a-z2-7]{{{FINGERPRINT_LENGTH}}}")


@action()
async def kick(lobby: Lobby, form: Form) -> Done:
    key, known_as, name = await _player(lobby, form.get("player", ""))
    kicked = await ask_all(lobby, Kick(key))
    if not any(kicked.values()):
        if unheard(lobby, kicked):
            raise OjamaError("a node that may have that player did not answer; a ban would hold")
        raise OjamaError("that player is not online")
    return Done("Kicked. They can connect again.", known_as, name)


@action()
async def mute(lobby: Lobby, form: Form) -> Done:
    return await _set_muted(lobby, form.get("player", ""), muted=True)


@action()
async def unmute(lobby: Lobby, form: Form) -> Done:
    return await _set_muted(lobby, form.get("player", ""), muted=False)


@action()
async def rename(lobby: Lobby, form: Form) -> Done:
    key, known_as, old = await _player(lobby, form.get("player", ""))
    name = typed(form, "name", MAX_NAME_LENGTH)
    await lobby.services.database.write(player_rows.rename, key, name)
    give_name(lobby, known_as, name)
    said = "Renamed." if name else "They can choose their own name again."
    return Done(said, known_as, f"{old} \N{RIGHTWARDS ARROW} {name}")


@action(admin_only=True)
async def relink(lobby: Lobby, form: Form) -> Done:
    old, known_as, name = await _player(lobby, form.get("player", ""))
    new, new_known_as, _ = await _player(lobby, form.get("new", ""))
    if new == old:
        raise OjamaError("that is the same key")
    await lobby.services.database.write(player_rows.relink, old, new, name)
    give_name(lobby, new_known_as, name)
    if known_as in lobby.services.register.muted:
        await _set_muted(lobby, new_known_as, muted=True)
    said = "The name, ratings and history now belong to the new key."
    return Done(said, known_as, f"{name} \N{RIGHTWARDS ARROW} {new_known_as}")


@action(admin_only=True)
async def ban(lobby: Lobby, form: Form) -> Done:
    services, target, reason = lobby.services, _ban_target(form), typed(form, "reason", 200)
    await services.database.write(player_rows.ban, target, reason, int(services.unix_time()))
    count = sum((await ask_all(lobby, Ban(target, reason))).values())
    return Done(f"Banned. Connections closed: {count}.", target, reason)


@action(admin_only=True)
async def unban(lobby: Lobby, form: Form) -> Done:
    target = _ban_target(form)
    if target not in lobby.services.register.bans:
        raise OjamaError(f"{target} is not banned")
    await lobby.services.database.write(player_rows.unban, target)
    lobby.services.register.bans.pop(target, None)
    return Done("Unbanned.", target)


@action()
async def close_report(lobby: Lobby, form: Form) -> Done:
    number = form.get("report", "")
    if not re.fullmatch("[0-9]{1,9}", number):
        raise OjamaError("there is no such report")
    await lobby.services.database.write(player_rows.close_report, int(number))
    return Done("Closed.", f"report {number}")


async def _player(lobby: Lobby, typed_as: str) -> tuple[bytes, str, str]:
    """The key, the fingerprint and the name."""
    row = await lobby.services.database.read(player_rows.find, typed_as.strip().lower())
    if not row:
        raise OjamaError(f"no player with the identity {quoted(typed_as)} has been here")
    return row.key, row.fingerprint, row.name


async def _set_muted(lobby: Lobby, player: str, *, muted: bool) -> Done:
    key, known_as, name = await _player(lobby, player)
    await lobby.services.database.write(player_rows.set_muted, key, muted)
    register = lobby.services.register
    (register.muted.add if muted else register.muted.discard)(known_as)
    return Done("Muted." if muted else "Unmuted.", known_as, name)


def _ban_target(form: Form) -> str:
    target = form.get("target", "").strip().lower()
    if _FINGERPRINT.fullmatch(target):
        return target
    try:
        return str(ipaddress.ip_network(target, strict=False))
    except ValueError:
        raise OjamaError(f"{quoted(target)} is not an identity, an address or a network") from None
