"""What a release offered to programs is offered for ever, and nothing is offered by accident."""

import re

from tests.release.interface import interface
from tests.support import DATA, ROOT

PROMISED = (DATA / "interface.txt").read_text(encoding="utf-8").splitlines()


def test_nothing_that_was_promised_has_gone():
    assert set(PROMISED) - set(interface()) == set()


def test_nothing_is_offered_that_is_not_on_the_list():
    assert set(interface()) - set(PROMISED) == set(), "add it to interface.txt, or make it private"


def test_the_docs_list_every_name_command_route_and_message():
    page = (ROOT / "docs" / "interface.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    named = (re.sub(r" --\S+| \S+:\S+| = \d+| \d+|\{\w+\}| GET", "", line) for line in PROMISED)
    assert {word for line in named for word in re.findall(r"[\w-]+", line)[1:]} - listed == set()
