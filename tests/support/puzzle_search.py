"""Every way to play a puzzle, without the frames."""

from typing import NamedTuple

from shared_engine import load_rules
from shared_engine.cpu.hands import routes
from shared_engine.cpu.placements import PLACEMENTS
from shared_engine.games.puyo import scoring
from shared_engine.games.puyo.field import VISIBLE_ROWS
from shared_engine.games.puyo.pair import Pair, landed
from shared_engine.games.puyo.puzzle import Turn

RULES = load_rules("standard")


class Line(NamedTuple):
    moves: tuple
    turns: tuple
    solves: bool


def turn_after(field, colours, move, bonus=0):
    cells = landed(field.heights(), colours, *PLACEMENTS[move])
    built = field.with_cells(cells)
    links = tuple(built.resolve())
    made = sum(scoring.link_score(link, RULES) for link in links) // RULES.points_per_garbage
    return Turn(cells, built, links, made + bonus * bool(links))


def turns_after(puzzle, moves):
    turns = []
    for colours, move in zip(puzzle.pairs, moves, strict=True):
        turns.append(turn_after(turns[-1].after if turns else puzzle.field, colours, move))
    return tuple(turns)


def lines(puzzle):
    """To its end, each sequence of moves that hands can make. Moves that land alike count once."""
    return list(_lines_from(puzzle, puzzle.field, (), ()))


def _lines_from(puzzle, field, moves, turns):
    colours, heights = puzzle.pairs[len(moves)], field.heights()
    bonus = scoring.ALL_CLEAR_GARBAGE if turns and field.empty else 0
    distinct = {
        frozenset(landed(heights, colours, *PLACEMENTS[move])): move
        for move in reversed(routes(Pair(RULES, colours, heights, 0), 1))
    }
    for move in distinct.values():
        turn = turn_after(field, colours, move, bonus)
        line = (*moves, move), (*turns, turn)
        left = turn.after.heights()
        if any(left[x] >= VISIBLE_ROWS for x in RULES.death_columns):
            yield Line(*line, solves=False)
        elif (solves := puzzle.goal.met_by(line[1])) or len(moves) + 1 == len(puzzle.pairs):
            yield Line(*line, solves)
        else:
            yield from _lines_from(puzzle, turn.after, *line)
