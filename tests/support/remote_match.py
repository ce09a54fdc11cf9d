"""One match among three real processes, with latency between them."""

from tests.support.proxy import Proxy

HEADLESS = ["--cpu", "useless", "--headless", "--json"]
BY_RELAY = ["--direct", "never"]  # or the inputs would go round the proxy


def play_through_proxy(programs, round_trip, jitter=0.03, guest_command=None):
    """Return the host's and the guest's JSON, and the lobby's log."""
    lobby = programs.lobby()
    with Proxy(lobby.port, round_trip, jitter) as proxy:
        host = programs.ojama(
            "host", "--server", proxy.url, "--first-to", 1, *BY_RELAY, *HEADLESS, home="host"
        )
        invite = host.line()
        if guest_command:
            guest = programs.start(*guest_command, invite, home="guest")
        else:
            guest = programs.ojama("join", invite, *HEADLESS, home="guest")
        return host.result(), guest.result(), lobby.stderr
