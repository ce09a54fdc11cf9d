"""Every rule of the game to change, and a handicap for each seat."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from client.menu.options import Option, line_place
from client.menu.widgets import Entry, Widget
from client.scenes.paged import PagedScene, Pages
from client.scenes.scene import Scene, Stage
from client.text import tr
from client.text.names import percent_name, preset_title
from client.text.rule_names import nearest_preset, rule_value_name
from shared_engine import registry
from shared_engine.board import Rules
from shared_engine.seats import MAX_HANDICAP, Setup

_SWITCH: Final = (False, True)
_Offers = dict[str, Sequence[Any]]

_BASICS: Final[_Offers] = {"colours": (3, 4, 5), "scoring": ("classic", "simple")}
_MOVES: Final[_Offers] = {
    "death_columns": ((2,), (2, 3), (1, 2, 3, 4), (0, 1, 2, 3, 4, 5)),
    "wall_kick": _SWITCH,
    "quick_turn_frames": (0, 10, 15, 20, 30, 45, 60),
    "row_14_stays": _SWITCH,
}
_GARBAGE: Final[_Offers] = {
    "offset": _SWITCH,
    "points_per_garbage": (10, 30, 50, 70, 90, 120, 150, 200, 300, 500, 990),
    "carry_points": _SWITCH,
    "drop_score_attacks": _SWITCH,
    "garbage_falls_mid_chain": _SWITCH,
    "margin_seconds": (0, 32, 64, 96, 128, 192, 256, 384),
}


class CustomRules(PagedScene):
    """A rule changes for both seats."""

    def __init__(
        self, stage: Stage, parent: Scene, setup: Setup, keep: Callable[[Setup], None]
    ) -> None:
        super().__init__(stage, parent)
        self.heading = tr("rules.custom")
        self.setup = self._first = setup
        self._base = nearest_preset(setup.seats[0].rules)[0]
        self._keep = keep

    def pages(self) -> Pages:
        return {
            tr("custom.basics"): self._basics,
            tr("custom.moves"): partial(self._rules, _MOVES),
            tr("custom.garbage"): partial(self._rules, _GARBAGE),
        }

    def exits(self) -> list[Entry]:
        return [(tr("common.ok"), self._finish), (tr("common.cancel"), self.back)]

    def _basics(self) -> list[Widget]:
        presets, about = list(registry.presets()), tr(f"rules_about.{self._base}")
        label = tr("custom.base")
        base = Option(
            line_place(0), label, presets, self._base, preset_title, self._start_from, about
        )
        handicaps = [
            Option(
                line_place(len(_BASICS) + 1 + index),
                tr("custom.handicap", number=index + 1),
                sorted({*range(0, MAX_HANDICAP + 1, 10), seat.handicap}),
                seat.handicap,
                percent_name,
                partial(self._handicap, index),
                tr("custom.handicap_about"),
            )
            for index, seat in enumerate(self.setup.seats)
        ]
        return [base, *self._rules(_BASICS, first_line=1), *handicaps]

    def _rules(self, offers: _Offers, first_line: int = 0) -> list[Widget]:
        rules, first = self.setup.seats[0].rules, self._first.seats[0].rules
        return [
            Option(
                line_place(line),
                tr(f"rule.{key}"),
                list(dict.fromkeys([*values, getattr(first, key)])),
                getattr(rules, key),
                partial(rule_value_name, key),
                partial(self._change, key),
                tr(f"rule_about.{key}"),
            )
            for line, (key, values) in enumerate(offers.items(), start=first_line)
        ]

    def _revise(self, revised: Callable[[Any], Rules]) -> None:
        self.setup = Setup(
            tuple(replace(seat, rules=revised(seat.rules)) for seat in self.setup.seats)
        )

    def _start_from(self, preset: str) -> None:
        self._base = preset
        self._revise(lambda _: registry.presets()[preset])

    def _change(self, key: str, value: object) -> None:
        self._revise(lambda rules: replace(rules, **{key: value}))

    def _handicap(self, index: int, percent: int) -> None:
        seats = list(self.setup.seats)
        seats[index] = replace(seats[index], handicap=percent)
        self.setup = Setup(tuple(seats))

    def _finish(self) -> None:
        self.back()
        self._keep(self.setup)
