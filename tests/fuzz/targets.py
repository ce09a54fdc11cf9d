"""What is fuzzed, and what counts as a fault."""

from collections.abc import Callable
from typing import NamedTuple

from shared_engine.errors import OjamaError
from tests.fuzz import datagrams, links, messages, mutations, option_files, replays


class Target(NamedTuple):
    feed: Callable
    corpus: Callable
    mutate: Callable

    def accepts(self, data):
        """False for a clean refusal. Any exception that comes out of here is a fault."""
        try:
            self.feed(data)
        except OjamaError as error:
            reason = str(error)
        else:
            return True
        assert reason, "a refusal gives no reason"
        assert reason.isprintable(), f"a refusal is not one plain line: {reason!r}"
        return False


TARGETS = {
    "messages": Target(messages.feed, messages.corpus, messages.mutate),
    "replays": Target(replays.feed, replays.corpus, mutations.of_record),
    "options": Target(option_files.feed, option_files.corpus, mutations.of_text),
    "datagrams": Target(datagrams.feed, datagrams.corpus, mutations.of_record),
    "links": Target(links.feed, links.corpus, mutations.of_text),
}
