"""A person's controls, as the countdown and the how-to-play page show them."""

from client.drawing.moments import KeyLine
from client.input.controls import Role
from client.input.devices import Device
from client.input.key_labels import control_label
from client.scenes.scene import Stage
from client.text import tr
from shared_engine.controller import Buttons


def key_lines(stage: Stage, person: int = 0, *, two_people: bool = False) -> list[KeyLine]:
    devices = stage.devices
    if two_people:
        pad = devices.has_pad(person)
        role = ((Role.FIRST, Role.PAD), (Role.SECOND, Role.SECOND_PAD))[person][pad]
    else:
        role = Role.PAD if devices.last_used is Device.PAD and devices.pad_names else Role.SOLO
    bound = stage.settings.now.controls.puyo.bound(role)

    def labels(*buttons: Buttons) -> list[str]:
        return [control_label(role, bound[button][0]) for button in buttons]

    return [
        (tr("keys.move"), labels(Buttons.LEFT, Buttons.RIGHT)),
        (tr("keys.drop"), labels(Buttons.DOWN)),
        (tr("keys.turn"), labels(Buttons.CCW, Buttons.CW)),
    ]
