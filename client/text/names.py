"""What screens call players, seats and rules."""

import json

import msgspec

from client.online.addresses import reach_of
from client.text import catalogue, tr
from shared_engine import registry
from shared_engine.board import Rules
from shared_engine.errors import printable
from shared_engine.match import Player
from shared_engine.net.messages import RoomState
from shared_engine.net.rooms import Occupant, RoomOptions
from shared_engine.seats import NO_HANDICAP, Seat, Setup


def seat_choice_name(choice: str) -> str:
    """A level that only the opponent's newer version has is called by its key."""
    key = f"seat.{choice}"
    return tr(key) if key in catalogue() else tr("player.cpu", level=choice)


def player_name(player: Player, seat: int | None = None) -> str:
    if not player.cpu:
        nameless = tr("player.nameless") if seat is None else tr("player.numbered", number=seat + 1)
        return player.name or nameless
    level = seat_choice_name(player.cpu)
    return tr("player.with_cpu", name=player.name, level=level) if player.name else level


def occupant_name(occupant: Occupant, room: RoomState | None) -> str:
    ids = [seated and seated.id for seated in room.seats] if room else []
    return player_name(occupant.player, ids.index(occupant.id) if occupant.id in ids else None)


def reach_label(url: str) -> str:
    return tr(f"reach.{reach_of(url)}")


def preset_title(preset: str | None) -> str:
    return catalogue().get(f"rules.{preset or 'custom'}", printable(preset or ""))


def terms_summary(options: RoomOptions) -> str:
    terms = tr("room.terms", rules=setup_name(options.setup), first_to=options.first_to)
    first, second = options.start_score
    return tr("room.from", terms=terms, first=first, second=second) if first or second else terms


def rules_summary(setup: Setup) -> str:
    """What a player agrees to by getting ready."""
    return "\n".join(dict.fromkeys(_describe(seat.rules) for seat in setup.seats))


def _describe(rules: Rules) -> str:
    """A preset in a sentence, and other rules by how they differ from the nearest preset."""
    record = msgspec.to_builtins(rules)
    changes = {
        name: {key: value for key, value in record.items() if preset.get(key) != value}
        for name, preset in msgspec.to_builtins(dict(registry.presets())).items()
    }
    nearest = min(changes, key=lambda name: len(changes[name]))
    if not changes[nearest]:
        return tr(f"rules_about.{nearest}")
    listed = ", ".join(f"{key} = {json.dumps(value)}" for key, value in changes[nearest].items())
    return tr("rules.changed", preset=preset_title(nearest), changes=listed)


def setup_name(setup: Setup) -> str:
    return " / ".join(dict.fromkeys(map(_seat_rules_name, setup.seats)))


def _seat_rules_name(seat: Seat) -> str:
    name = preset_title(registry.preset_name(seat.rules))
    if seat.handicap == NO_HANDICAP:
        return name
    return tr("rules.with_handicap", rules=name, percent=seat.handicap)
