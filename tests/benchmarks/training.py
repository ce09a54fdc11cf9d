"""Trains from random weights on two cores, and sets the champion against the first best."""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

from tests.benchmarks.ladder import points, wilson
from tests.benchmarks.targets import Targets
from tests.support.programs import OJAMA


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--minutes", default="10")
    parser.add_argument("--home", help="keep the run in this folder")
    asked, targets = parser.parse_args(), Targets()
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
        home = Path(asked.home or scratch)
        job = "train", "--workers", "2", "--seed", asked.seed, "--minutes", asked.minutes
        subprocess.run([*OJAMA, *job], env=os.environ | {"OJAMA_HOME": str(home)}, check=True)
        names = "players/champion.toml", "training/champion/first-generation-best.toml"
        share = fmean(pool.map(partial(points, *(str(home / name) for name in names)), range(200)))
    low, high = wilson(share, 200)
    targets.at_least(f"Champion v first best, % won ({low:.0%} to {high:.0%})", 100 * share, 90)
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())
