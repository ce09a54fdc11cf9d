"""`python -m tests.benchmarks.load` checks the targets; with MATCHES [SECONDS], it runs one load.

Linux only. It starts its own lobby on loopback, and can be pointed at no other.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.benchmarks.load.crowd import MOST_ACTORS
from tests.benchmarks.load.measure import measure, milliseconds_at
from tests.benchmarks.targets import Targets
from tests.support.programs import Programs

SECONDS = 30
LONGEST = 600


def run(programs, name, matches, seconds=SECONDS, **options):
    figures = measure(programs, matches, seconds, **options)
    tally = figures.tally
    delays = f"{milliseconds_at(0.5, tally.delays):.1f} | {milliseconds_at(0.99, tally.delays):.1f}"
    print(
        f"| {name} | {figures.cores:.1%} | {figures.megabytes:.0f} | {delays} | {tally.stalls} "
        f"| {tally.rounds} | {figures.generator_cores:.0%} |",
        flush=True,
    )
    for fault, count in Counter(map(str, tally.faults)).items():
        print(f"  {count} times: {fault}")
    return figures


def check_targets(programs):
    few, some, many, _, aim = (run(programs, f"{n} matches", n) for n in (30, 150, 300, 400, 500))
    bare = run(programs, "Bare relay, 300 matches", 300, bare=True)
    watched = run(programs, "1 match, 500 spectators", 1, ramp=0, spectators=500)

    targets = Targets()
    for name, figures in (("300 matches", many), ("500 matches", aim), ("500 spectators", watched)):
        targets.under(
            f"{name}: stalls and faults", figures.tally.stalls + len(figures.tally.faults), 1
        )
        targets.under(f"{name}: relay ms, 99th", milliseconds_at(0.99, figures.tally.delays), 20)
        targets.under(f"{name}: MB", figures.megabytes, 300)
    targets.under(
        "spectators' delay ms, 99th", milliseconds_at(0.99, watched.tally.spectator_delays), 100
    )
    targets.under("CPU over the bare relay's", many.cores / bare.cores, 2.5)
    for name in ("cores", "megabytes"):
        for count, fewer in ((30, few), (150, some)):
            growth = getattr(many, name) / 300 / (getattr(fewer, name) / count)
            targets.under(f"{name} a match, at 300 over at {count}", growth, 1.25)
    return targets.missed


def main(matches=None, seconds=SECONDS):
    print(
        "| Load | Of a core | MB | Relay ms, median | 99th | Stalls | Rounds | Generator's core |"
    )
    print("|---|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, Programs(Path(folder)) as programs:
        if matches is None:
            return check_targets(programs)
        if not (0 < matches <= MOST_ACTORS // 2 and 0 < seconds <= LONGEST):
            return f"the load is 1 to {MOST_ACTORS // 2} matches, for 1 to {LONGEST} seconds"
        return run(programs, f"{matches} matches", matches, seconds).tally.stalls > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
