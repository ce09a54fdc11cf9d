"""A match's outcome on standard output."""

from client.outcome import Outcome
from client.text.names import player_name
from shared_engine.errors import printable
from shared_engine.system.command_line import note


def report(outcome: Outcome, *, as_json: bool) -> None:
    if outcome.save_error:
        note(f"ojama: {outcome.save_error}")
    if as_json:
        print(outcome.json())
        return
    match = outcome.match
    names = [printable(player_name(player, seat)) for seat, player in enumerate(match.players)]
    for number, result in enumerate(match.results, start=1):
        verdict = "no winner" if result.winner is None else f"player {result.winner + 1} wins"
        print(f"Round {number}: {verdict} at frame {result.frames} (checksum {result.checksum})")
    print(", ".join(f"{name} {wins}" for name, wins in zip(names, match.wins, strict=True)))
    if match.forfeited is not None:
        print(f"Player {match.forfeited + 1} left, and forfeits the match.")
    if outcome.replay:
        print(f"Replay: {outcome.replay}")
