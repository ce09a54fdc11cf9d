"""What screens call players, seats and rules."""

from client.text import catalogue, tr
from shared_engine import registry
from shared_engine.board import Rules
from shared_engine.match import Player
from shared_engine.seats import NO_HANDICAP, Seat, Setup


def seat_choice_name(choice: str) -> str:
    """A level that only the opponent's newer version has is called by its key."""
    key = f"seat.{choice}"
    return tr(key) if key in catalogue() else tr("player.cpu", level=choice)


def player_name(player: Player, seat: int) -> str:
    if not player.cpu:
        return player.name or tr("player.numbered", number=seat + 1)
    level = seat_choice_name(player.cpu)
    return tr("player.with_cpu", name=player.name, level=level) if player.name else level


def rules_name(rules: Rules) -> str:
    return tr(f"rules.{registry.preset_name(rules) or 'custom'}")


def setup_name(setup: Setup) -> str:
    return " / ".join(dict.fromkeys(map(_seat_rules_name, setup.seats)))


def _seat_rules_name(seat: Seat) -> str:
    name = rules_name(seat.rules)
    if seat.handicap == NO_HANDICAP:
        return name
    return tr("rules.with_handicap", rules=name, percent=seat.handicap)
