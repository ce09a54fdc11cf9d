"""The panels that lie over a match: its pause menu and its results."""

import textwrap
from collections.abc import Sequence

import pygame

from client.drawing.lettering import paragraph, write
from client.drawing.style import EDGE, GOLD, MIDDLE, MUTED, PANEL, SEAT_COLOURS, box, dim
from client.menu.widgets import place
from client.outcome import Outcome
from client.text import sentence, tr
from client.text.names import player_name

RESULT_BUTTONS_TOP = 430


def draw_pause(surface: pygame.Surface, heading: str) -> None:
    dim(surface)
    box(surface, place(150, 460, height=400), PANEL, EDGE, 24)
    write(surface, heading, (MIDDLE, 204), 40, width=420)


def draw_results(surface: pygame.Surface, outcome: Outcome, remarks: Sequence[str] = ()) -> None:
    match = outcome.match
    names = [player_name(player, seat) for seat, player in enumerate(match.players)]
    dim(surface)
    box(surface, place(70, 620, height=580), PANEL, EDGE, 24)
    if match.winner is not None:
        heading = tr("results.winner", name=names[match.winner])
    else:
        heading = tr("results.drawn") if match.drawn else tr("results.unfinished")
    colour = GOLD if match.winner is None else SEAT_COLOURS[match.winner]
    write(surface, heading, (MIDDLE, 132), 48, colour, width=570)
    for seat, (name, wins) in enumerate(zip(names, match.wins, strict=True)):
        x = MIDDLE + 280 * seat - 140
        write(surface, str(wins), (x, 224), 84, SEAT_COLOURS[seat])
        write(surface, name, (x, 292), 22, width=260)

    lines = list(remarks)
    if match.forfeited is not None:
        lines.insert(0, tr("results.forfeit", name=names[match.forfeited]))
    if filled := [
        str(number)
        for number, record in enumerate(match.rounds, start=1)
        if set(record.cpu_seats) - set(match.cpu_seats)
    ]:
        lines.append(tr("results.filled", rounds=textwrap.shorten(", ".join(filled), 30)))
    if outcome.save_error:
        lines.append(sentence(outcome.save_error))
    elif outcome.replay:
        lines.append(tr("results.saved", file=outcome.replay.name))
    paragraph(surface, "\n".join(lines), (MIDDLE, 318), 580, 18, MUTED)
