"""`chain`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Final

import typer

from client.commands import options
from shared_engine.games.puyo import puyop
from shared_engine.games.puyo.field import Field, Link
from shared_engine.games.puyo.notation import FieldError, format_rows, parse_field, parse_rows
from shared_engine.games.puyo.pair import landed
from shared_engine.games.puyo.rules import PuyoRules
from shared_engine.games.puyo.scoring import link_score
from shared_engine.registry import DEFAULT_PRESET
from shared_engine.system import files
from shared_engine.system.command_line import note

_STANDARD_INPUT: Final = "-"


def chain(
    source: Annotated[
        str, typer.Argument(help="A text file, a puyop.com link, or - for standard input.")
    ],
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help='Read one {"field": [rows]} a line, and answer each.')
    ] = False,
    rules: options.PuyoRulesName = DEFAULT_PRESET,
    as_json: options.Json = False,
) -> None:
    """Resolve a Puyo field: its links, their scores and what is left."""
    scoring = options.puyo_rules("chain", rules)
    text = _read(source)
    if jsonl:
        _answer_lines(text, scoring)
        return
    try:
        links, final = _resolve(
            *(puyop.parse_link(text) if puyop.has_link(text) else (parse_field(text), []))
        )
    except FieldError as error:
        raise FieldError(str(error) if text == source else f"{_name(source)}: {error}") from None
    if as_json:
        print(_summary(links, final, scoring))
        return
    scores = [link_score(link, scoring) for link in links]
    for link, score in zip(links, scores, strict=True):
        print(f"Link {link.number}: {link.popped} puyos, {score} points")
    print(f"Chain {len(links)}, score {sum(scores)}")
    print("\n".join(format_rows(final)) or "(nothing is left)")


def _name(source: str) -> str:
    return "standard input" if source == _STANDARD_INPUT else source


def _read(source: str) -> str:
    if source == _STANDARD_INPUT:
        return files.decode_text(sys.stdin.buffer.read(), _name(source))
    return source if puyop.has_link(source) else files.read_text(Path(source))


def _resolve(field: Field, moves: list[puyop.Move]) -> tuple[list[Link], Field]:
    """The last chain that the field and its moves set off, and the field in the end."""
    field = field.settled()
    links: list[Link] = []
    for move in [None, *moves]:
        if move:
            field = field.with_cells(landed(field.heights(), *move))
        if latest := field.resolve():
            links, field = latest, latest[-1].after
    return links, field


def _summary(links: list[Link], final: Field, rules: PuyoRules) -> str:
    scores = [link_score(link, rules) for link in links]
    return json.dumps(
        {
            "chain": len(links),
            "score": sum(scores),
            "link_scores": scores,
            "final": format_rows(final),
        }
    )


def _answer_lines(text: str, rules: PuyoRules) -> None:
    """A bad line gets an error for its answer, so that answers stay in step with questions."""
    failed = False
    for number, line in enumerate(text.split("\n"), start=1):
        if not (record := line.strip().lstrip("\ufeff")):
            continue
        try:
            print(_summary(*_resolve(_field_of(record), []), rules))
        except FieldError as error:
            failed = True
            print(json.dumps({"error": str(error)}))
            note(f"ojama: line {number}: {error}")
    if failed:
        raise typer.Exit(1)


def _field_of(line: str) -> Field:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise FieldError(f"not JSON: {getattr(error, 'msg', error)}") from None
    rows = record.get("field") if isinstance(record, dict) else None
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise FieldError('expected {"field": [rows]}, with each row a string')
    return parse_rows(rows)
