"""What a release offered to programs is offered for ever, and nothing is offered by accident."""

import re

import pytest

from tests.release.interface import interface
from tests.support import DATA, ROOT

PROMISED = (DATA / "interface.txt").read_text(encoding="utf-8").splitlines()


def test_nothing_that_was_promised_has_gone():
    assert set(PROMISED) - set(interface()) == set()


def test_nothing_is_offered_that_is_not_on_the_list():
    assert set(interface()) - set(PROMISED) == set(), "add it to interface.txt, or make it private"


@pytest.mark.parametrize(
    ("parts", "pages"),
    [
        (("python", "command", "route", "message"), ["interface"]),
        (("bot",), ["bots"]),
        (("json",), ["playing", "cpus", "study", "bots", "interface"]),
    ],
)
def test_the_docs_name_all_that_is_offered(parts, pages):
    text = "".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in pages)
    listed = set(re.findall(r"[\w-]+", " ".join(re.findall(r"```.+?```|`.+?`", text, re.DOTALL))))
    lines = (line for line in PROMISED if line.startswith(parts))
    named = (re.sub(r" --\S+| \S+:\S+| = \d+| \d+|\{\w+\}| GET", "", line) for line in lines)
    words = {word for line in named for word in re.findall(r"[\w-]+", line)[1:]}
    assert words - listed == set()
