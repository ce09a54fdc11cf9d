"""A coverage-guided search. It stops at the first fault, and keeps the input in a file."""

import argparse
import random
import sys
import tempfile
import time
from pathlib import Path

_SLOWEST = 1.0  # seconds of processor time, so that a busy machine is no fault
_LONGEST_INPUT = 1 << 16


def main():
    parser = argparse.ArgumentParser("python -m tests.fuzz", description=__doc__)
    parser.add_argument("target", choices=("messages", "replays", "options", "links"))
    parser.add_argument("seconds", type=int)
    parser.add_argument("inputs", nargs="*", help="try just these files, which faults left")
    asked = parser.parse_args()
    try:
        import atheris  # noqa: PLC0415
    except ImportError:
        sys.exit("this needs atheris, which is not installed: pip install atheris")
    with atheris.instrument_imports(include=["client", "lobby_server", "shared_engine"]):
        from tests.fuzz.targets import TARGETS  # noqa: PLC0415
    target = TARGETS[asked.target]

    def try_one(data):
        began = time.process_time()
        target.accepts(data)
        assert time.process_time() - began < _SLOWEST, "the input takes too long"

    def mutate(data, most, seed):
        if seed % 3:
            return target.mutate(data, random.Random(seed))[:most]
        return atheris.Mutate(data, most)

    # libFuzzer ends the process itself, so the folder stays, with all that was found.
    folder = Path(tempfile.mkdtemp(prefix=f"ojama-fuzz-{asked.target}-"))
    for number, data in enumerate(target.corpus()):
        (folder / f"seed-{number}").write_bytes(data)
    flags = {
        "max_total_time": max(asked.seconds, 1),  # 0 would be for ever
        "max_len": _LONGEST_INPUT,
        "timeout": 20,
        "rss_limit_mb": 8192,  # under atheris, `links` grows by a gigabyte in minutes
        "artifact_prefix": f"{folder}/",
        "print_final_stats": 1,
    }
    options = [f"-{name}={value}" for name, value in flags.items()]
    arguments = [sys.argv[0], *options, *(asked.inputs or [str(folder)])]
    atheris.Setup(arguments, try_one, custom_mutator=mutate)
    atheris.Fuzz()


main()
