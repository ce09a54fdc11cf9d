"""A small internet inside network namespaces: a lobby's computer, and homes behind NAT routers.

Every router's outer link is a tun device, and one thread carries packets between them, late or
not at all. Nothing here has a route to anywhere else.
"""

import fcntl
import heapq
import itertools
import os
import random
import select
import socket
import struct
import subprocess
import threading
import time
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

LOBBY_HOST = "203.0.113.1"

_TUNSETIFF, _TUN_WITH_NO_HEADER = 0x400454CA, 0x1001
_ROUTER_RULES = """
table ip router {
    chain nat { type nat hook postrouting priority srcnat; oifname "wan*" masquerade; }
    chain input { type filter hook input priority filter; iifname "wan*" drop; }
    chain forward { type filter hook forward priority filter; iifname "wan*" ct state new drop; }
}
"""


class Line(NamedTuple):
    """Seconds there and back between two players, and the share of datagrams lost each way."""

    relay: float
    direct: float = 0.02
    loss: float = 0.0


class Namespace:
    def __init__(self):
        command = ["unshare", "--net", "sh", "-c", "echo; exec sleep infinity"]
        self._holder = subprocess.Popen(command, stdout=subprocess.PIPE)
        self._holder.stdout.readline()
        self.pid = self._holder.pid
        self.inside = ["nsenter", f"--target={self.pid}", "--net"]

    def run(self, script):
        subprocess.run([*self.inside, "sh", "-ec", script], check=True)


class Router(Namespace):
    def __init__(self, device, host):
        super().__init__()
        self.host = host
        self._networks = itertools.count(1)
        _run(f"ip link set {device} netns {self.pid}")
        self.run(f"""
            {_plug_in(device, host)}
            echo 1 > /proc/sys/net/ipv4/ip_forward
            nft '{_ROUTER_RULES}'
        """)

    def add_computer(self):
        computer, number = Namespace(), next(self._networks)
        self.run(f"""
            ip link add lan{number} type veth peer name eth0 netns {computer.pid}
            ip address add 192.168.{number}.1/24 dev lan{number}
            ip link set lan{number} up
        """)
        computer.run(f"""
            ip address add 192.168.{number}.2/24 dev eth0
            ip link set eth0 up
            ip route add default via 192.168.{number}.1
        """)
        return computer

    def block_udp(self):
        self.run("nft add rule ip router forward meta l4proto udp drop")


class Internet:
    def __init__(self):
        assert os.getpid() == 1, "it must have namespaces of its own"
        self.datagrams = Counter()
        """By source and destination, those that were sent."""
        self.lost = Counter()
        self._devices = {LOBBY_HOST: _new_tun("wan0")}
        self._lines = {}
        self._random = random.Random(0)
        _run(f"ip link set lo up; {_plug_in('wan0', LOBBY_HOST)}")

    def add_router(self, line):
        number = len(self._devices)
        host = f"198.51.100.{number}"
        self._devices[host], self._lines[host] = _new_tun(f"wan{number}"), line
        return Router(f"wan{number}", host)

    def start(self):
        threading.Thread(target=self._carry, daemon=True).start()

    def _carry(self):
        flying, order = [], itertools.count()
        while True:
            wait = max(0, flying[0][0] - time.monotonic()) if flying else None
            for device in select.select(self._devices.values(), [], [], wait)[0]:
                packet = os.read(device, 2048)
                if route := self._route(packet):
                    delay, to = route
                    heapq.heappush(flying, (time.monotonic() + delay, next(order), to, packet))
            while flying and flying[0][0] <= time.monotonic():
                with suppress(OSError):
                    os.write(*heapq.heappop(flying)[2:])

    def _route(self, packet):
        """How late it is to be, and the device that it goes to."""
        source, to = socket.inet_ntoa(packet[12:16]), socket.inet_ntoa(packet[16:20])
        line = self._lines.get(source) or self._lines.get(to)
        if packet[0] >> 4 != 4 or to not in self._devices or not line:
            return None
        if packet[9] != socket.IPPROTO_UDP:
            return line.relay / 4, self._devices[to]
        self.datagrams[source, to] += 1
        if self._random.random() < line.loss:
            self.lost[source, to] += 1
            return None
        return line.direct / 2, self._devices[to]


def _new_tun(name):
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, _TUNSETIFF, struct.pack("16sH22x", name.encode(), _TUN_WITH_NO_HEADER))
    return device


def _plug_in(device, host):
    return (
        f"ip address add {host}/32 dev {device}; ip link set {device} up; "
        f"ip route add default dev {device}"
    )


def _run(script):
    subprocess.run(["sh", "-ec", script], check=True)
