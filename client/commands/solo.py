"""`solo`."""

import json
import secrets
import time
from functools import partial
from statistics import fmean
from typing import Annotated, Final

import typer

from client.commands import options
from shared_engine import load_rules
from shared_engine.cpu.contests import TRIAL_PRESET, Entrant, play_trial
from shared_engine.cpu.levels import LEVELS, STYLES, thinks
from shared_engine.cpu.player import Cpu
from shared_engine.cpu.thinker import PromptThinker
from shared_engine.errors import OjamaError
from shared_engine.rng import SEED_LIMIT, Stream
from shared_engine.system.command_line import one_of

_LONG_CHAIN: Final = 10


def solo(
    cpu: Annotated[
        str, typer.Option(metavar="LEVEL", help=f"One of {', '.join(LEVELS)}.")
    ] = "master",
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many to play.")] = 10,
    nodes: Annotated[
        int | None,
        typer.Option(
            min=100, max=10**6, metavar="N", help="Search this much for each move instead."
        ),
    ] = None,
    rules: options.Rules = TRIAL_PRESET,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """See how long a chain a CPU builds alone."""
    from rich.console import Console
    from rich.progress import track

    level, played_under = one_of("--cpu", cpu, LEVELS), load_rules(rules)
    entrant, console = _entrant(level, nodes), Console(stderr=True)
    get_search_ready(level)
    seeds = Stream(secrets.randbelow(SEED_LIMIT) if seed is None else seed, "trials")
    rounds = track(
        range(games), "Playing", console=console, transient=True, disable=not console.is_terminal
    )
    began = time.thread_time()
    trials = [play_trial(entrant, played_under, seeds.below(SEED_LIMIT)) for _ in rounds]
    per_move = 1000 * (time.thread_time() - began) / sum(trial.pairs for trial in trials)
    if as_json:
        print(
            json.dumps(
                {"games": [one._asdict() for one in trials], "ms_per_move": round(per_move, 3)}
            )
        )
        return
    for number, trial in enumerate(trials, start=1):
        print(f"Game {number}: {trial.chain} links, {trial.score:,} points, {trial.pairs} pairs")
    long = fmean(trial.chain >= _LONG_CHAIN for trial in trials)
    print(
        f"Mean chain {fmean(trial.chain for trial in trials):.2f}, "
        f"mean score {fmean(trial.score for trial in trials):,.0f}, "
        f"{long:.1%} at {_LONG_CHAIN} links or more, {per_move:.1f} ms a move"
    )


def get_search_ready(*levels: str) -> None:
    """The first time it takes some seconds, which must not pass in silence."""
    if any(map(thinks, levels)):
        from rich.console import Console

        with Console(stderr=True).status("Getting the search ready"):
            PromptThinker().wake()


def _entrant(level: str, nodes: int | None) -> Entrant:
    thinker = PromptThinker()
    if nodes is None:
        return lambda chance: LEVELS[level](chance, thinker)
    if level not in STYLES or not (mind := STYLES[level].mind):
        raise OjamaError(f"--nodes is for a level that searches, which {level} does not")
    return partial(Cpu, STYLES[level]._replace(mind=mind._replace(nodes=nodes)), thinker=thinker)
