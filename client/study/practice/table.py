"""All that can be done to the position in practice, apart from how it is shown."""

import secrets
from collections import deque
from collections.abc import Sequence

from client.drawing.arena import LONE_SHIFT
from client.menu.text_field import whole_clipboard
from client.scenes.scene import Stage
from client.study.bench import Bench
from client.study.practice.hint import Hint
from client.text import sentence, tr
from shared_engine.cpu.placements import Placement
from shared_engine.cpu.steering import place, reachable
from shared_engine.games.puyo import chains
from shared_engine.games.puyo.chains import Chain
from shared_engine.games.puyo.field import Field
from shared_engine.games.puyo.history import History
from shared_engine.games.puyo.notation import FieldError, format_field
from shared_engine.games.puyo.puyop import Move, parse_position
from shared_engine.games.puyo.rules import PuyoRules
from shared_engine.games.puyo.sandbox import Sandbox
from shared_engine.games.puyo.sequence import Colours
from shared_engine.rng import SEED_LIMIT


class Table:
    def __init__(
        self, stage: Stage, rules: PuyoRules, field: Field, pairs: Sequence[Colours]
    ) -> None:
        self.hint: Hint | None = None
        self._stage, self._rules = stage, rules
        self._history = History(self._new_sandbox(field, pairs))
        self._pasted_moves: deque[Move] = deque()
        self._found_for: object = None
        self._found: dict[str, Chain | None] = {}
        self.bench = Bench(stage, self.sandbox, LONE_SHIFT)

    @property
    def sandbox(self) -> Sandbox:
        return self._history.sandbox

    @property
    def gravity(self) -> bool:
        return self._stage.settings.now.practice_gravity

    @property
    def chains(self) -> dict[str, Chain | None]:
        """The best that this turn began with, and the last that was fired."""
        sandbox = self.sandbox
        turn = sandbox, sandbox.round, sandbox.placed
        if turn != self._found_for:
            self._found_for, self._found = turn, _chains_of(sandbox)
        return self._found

    def update(self, *, paused: bool) -> None:
        self.bench.gravity = self.gravity
        if self._pasted_moves:
            self._play_pasted_move()
        else:
            self.bench.update(running=not paused or self.sandbox.resolving)
        if self.hint and not self.hint.fits(self.sandbox):
            self.drop_hint()

    def open(self, field: Field, pairs: Sequence[Colours] = ()) -> None:
        self._history.open(self._new_sandbox(field, pairs))
        self._take_up()

    def undo(self) -> None:
        self._history.undo()
        self._take_up()

    def redo(self) -> None:
        self._history.redo()
        self._take_up()

    def start_again(self) -> None:
        self.sandbox.go_to(0)
        self._take_up()

    def toggle_gravity(self) -> None:
        self._stage.settings.change(practice_gravity=not self.gravity)

    def empty_tray(self) -> None:
        self.sandbox.send_garbage(-self.sandbox.lane.tray)

    def ask_for_hint(self) -> None:
        if self.sandbox.board.pair and not (self.hint and self.hint.thinking):
            self.hint = Hint(self.sandbox, self._stage.computer_seats.thinkers[0])

    def drop_hint(self) -> None:
        if self.hint:
            self.hint.withdraw()
        self.hint = None

    def copy_text(self) -> None:
        self._stage.copy(format_field(self.sandbox.field), tr("practice.text_copied"))

    def copy_link(self) -> None:
        self._stage.copy(self._history.url(), tr("practice.link_copied"))

    def paste(self) -> None:
        if not (text := whole_clipboard()).strip():
            self._stage.toast(tr("practice.nothing_to_paste"))
            return
        try:
            field, moves = parse_position(text)
        except FieldError as error:
            self._stage.toast(sentence(str(error)))
            return
        start = chains.set_off(field.settled()).after if moves else field
        self.open(start, [move.colours for move in moves])
        self._pasted_moves.extend(moves)
        self._stage.toast(tr("practice.pasted"))

    def _new_sandbox(self, field: Field, pairs: Sequence[Colours]) -> Sandbox:
        seed, auto_repeat = secrets.randbelow(SEED_LIMIT), self._stage.settings.now.auto_repeat
        return Sandbox(self._rules, field, pairs, seed=seed, auto_repeat=auto_repeat)

    def _take_up(self) -> None:
        self._pasted_moves.clear()
        self.bench.load(self.sandbox)

    def _play_pasted_move(self) -> None:
        """One a frame, so that no link is too long. Each is a turn that can be taken back."""
        move = self._pasted_moves.popleft()
        if (placement := Placement(move.x, move.rotation)) in reachable(self.sandbox):
            place(self.sandbox, placement)
        else:
            self._pasted_moves.clear()
            self._stage.toast(tr("practice.move_refused", number=self.sandbox.placed + 1))


def _chains_of(sandbox: Sandbox) -> dict[str, Chain | None]:
    field, rules = sandbox.field, sandbox.rules
    moves = [Move(sandbox.queue(1)[0], *placement) for placement in reachable(sandbox)]
    fired = next((turn for turn in reversed(sandbox.turns) if turn.links), None)
    return {
        "with_key": chains.best_by_key(field, rules),
        "with_pair": chains.best_by_move(field, moves, rules),
        "last_chain": chains.by_move(fired.before, fired.move) if fired else None,
    }
