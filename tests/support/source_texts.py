"""The strings in the source, read as the messages that they can become."""

import ast
import itertools
import re

from tests.support import ROOT

PACKAGES = ("client", "lobby_server", "shared_engine")
BLANK = "{}"

_DASHBOARD = "lobby_server/admin/"
_NOT_FOR_A_WINDOW = re.compile(r"logger\.\w+|print|note|warnings\.\w+|RuntimeError")
_WORD = re.compile(r"(?<!\S)[a-z']+(?![^\s,;:?])")


def source_texts():
    """Each string as (file, text), with `BLANK` for whatever is filled in as the program runs."""
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        file, tree = path.relative_to(ROOT).as_posix(), ast.parse(path.read_bytes())
        for node in _sent_to_players(tree) if file.startswith(_DASHBOARD) else [tree]:
            yield from ((file, text) for text in texts_in(node))


def texts_in(node):
    """Docstrings are left out, as is what goes straight to a log or a terminal."""
    match node:
        case ast.Expr(ast.Constant()):
            pass
        case ast.Call(called) if _NOT_FOR_A_WINDOW.fullmatch(ast.unparse(called)):
            pass
        case ast.Constant(str()) | ast.JoinedStr():
            yield from _wordings(node)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from texts_in(child)


def reads_as_a_message(text):
    """Messages are written to follow `ojama: `, so they begin with no capital."""
    starts_as_one = text.startswith(BLANK) or text[:1].islower()
    return starts_as_one and len(_WORD.findall(text)) >= 2


def _sent_to_players(tree):
    """The dashboard talks to the staff, except in functions that give players a `Cause`."""
    for function in ast.walk(tree):
        is_function = isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
        if is_function and "Cause." in ast.unparse(function):
            yield function


def _wordings(node):
    """An f-string that chooses between words has a wording for each choice."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts):
            return ["".join(choice) for choice in itertools.product(*map(_wordings, parts))]
        case ast.FormattedValue(value):
            return _wordings(value)
        case ast.IfExp(_, first, second) | ast.BoolOp(ast.Or(), [first, second]):
            return [*_wordings(first), *_wordings(second)]
        case _:
            return [BLANK]
