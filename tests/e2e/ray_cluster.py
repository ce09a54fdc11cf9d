"""Runs `ojama train ARGS` on a Ray cluster of two nodes, one of which is killed at work.

It is for network and process namespaces of its own: Ray then reaches nothing but loopback, and
every process that it starts ends with this one.
"""

import os
import secrets
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.support.programs import LOOPBACK, OJAMA, is_listening, wait_for

PORT = 6379
NODE = [sys.executable, "-m", "ray.scripts.scripts", "start", "--num-cpus=1"]
SMALL = ["--object-store-memory=80000000", f"--node-ip-address={LOOPBACK}"]


def start_node(name, *options):
    env = os.environ | {"RAY_USAGE_STATS_ENABLED": "0", "NODE_NAME": name}
    subprocess.run([*NODE, *SMALL, *options], env=env, stdout=sys.stderr, check=True, timeout=180)


def processes_of(node):
    """By id, whether each has played a round, and so has loaded the compiler."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"NODE_NAME={node}".encode() in (process / "environ").read_bytes():
                found[int(process.name)] = "llvmlite" in (process / "maps").read_text()
    return found


def main():
    assert os.getpid() == 1, "it must have namespaces of its own"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    os.environ["SPT_NOENV"] = (
        "1"  # or a worker's title overwrites what /proc shows of its variables
    )
    os.environ.update(RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex())
    os.environ["RAY_worker_niceness"] = "0"  # noqa: SIM112 (or a busy machine starves them)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        start_node(
            "head",
            "--head",
            f"--port={PORT}",
            "--include-dashboard=false",
            "--disable-usage-stats",
            f"--temp-dir={folder}",
        )
        wait_for(lambda: is_listening(PORT))
        start_node("second", f"--address={LOOPBACK}:{PORT}")
        command = [*OJAMA, "train", "--ray", f"{LOOPBACK}:{PORT}", *sys.argv[1:]]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as training:
            next(line for line in training.stdout if line.startswith("Generation 1:"))
            doomed = processes_of("second")
            assert any(doomed.values()), "the second node has played nothing"
            assert training.poll() is None
            for pid in doomed:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            training.communicate()
        return training.returncode


if __name__ == "__main__":
    sys.exit(main())
