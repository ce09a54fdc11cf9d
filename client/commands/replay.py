"""`replay`."""

from pathlib import Path
from typing import Annotated

import typer

from client.commands import options
from client.commands.report import report
from client.commands.windowed import open_window
from client.outcome import Outcome
from shared_engine import replay as replay_format
from shared_engine.system import files


def replay(
    file: Annotated[Path, typer.Argument(help="A replay that Ojama saved.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Run it with no window, and check every result.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Watch a replay, or check one."""
    try:
        match = replay_format.load(files.read_bytes(file))
        if verify or as_json:
            replay_format.verify(match)
    except replay_format.ReplayError as error:
        raise replay_format.ReplayError(f"{file}: {error}") from None
    if verify or as_json:
        report(Outcome(match, file), as_json=as_json)
        if not as_json:
            print("Verified: every round plays as recorded.")
        return

    from client.scenes.offline_match import ReplayMatch

    window = open_window()
    window.stage.go(ReplayMatch(window.stage, match))
    window.run()
