"""What an action of the dashboard is: a form in, and a line for the audit log out."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from lobby_server.admin.sign_in import Form
from lobby_server.lobby import Lobby
from shared_engine.errors import OjamaError, printable


class Done(NamedTuple):
    remark: str
    """For whoever acted. It may hold a secret, which `subject` and `detail` never do."""
    subject: str = ""
    detail: str = ""


Handler = Callable[[Lobby, Form], Awaitable[Done]]


class Action(NamedTuple):
    handler: Handler
    admin_only: bool


def action(*, admin_only: bool = False) -> Callable[[Handler], Action]:
    return lambda handler: Action(handler, admin_only)


def typed(form: Form, name: str, longest: int) -> str:
    text = printable(form.get(name, "")).strip()
    if len(text) > longest:
        raise OjamaError(f"the {name} can have {longest} characters at most")
    return text
