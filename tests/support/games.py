"""Set-ups of any games."""

from msgspec.structs import replace

from shared_engine import Seat, Setup, load_rules


def setup_of(*presets, **changes):
    return Setup(tuple(Seat(replace(load_rules(preset), **changes)) for preset in presets))
