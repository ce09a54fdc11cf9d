"""Stalls against latency, among real processes: `python -m tests.benchmarks.latency [MS ...]`."""

import sys
import tempfile
from pathlib import Path

from tests.support.programs import Programs
from tests.support.remote_match import play_through_proxy

ROUND_TRIPS = [0, 100, 300, 600, 700, 800, 1200]


def main(round_trips):
    print(
        "| Round trip between players | Frames played | Ticks stalled | Share |\n|---|---|---|---|"
    )
    for milliseconds in round_trips:
        with tempfile.TemporaryDirectory() as folder, Programs(Path(folder)) as programs:
            host, guest, _ = play_through_proxy(programs, milliseconds / 1000)
        assert host["rounds"] == guest["rounds"]
        frames = sum(result["frames"] for result in host["rounds"])
        stalls = max(host["stalled_frames"], guest["stalled_frames"])
        print(
            f"| {milliseconds} ms | {frames} | {stalls} | {stalls / (frames + stalls):.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main([int(argument) for argument in sys.argv[1:]] or ROUND_TRIPS)
