"""CPUs and bots for the commands that play at full speed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from client.seating import Seating, mind_of
from shared_engine.cpu.thinker import PromptThinker
from shared_engine.errors import OjamaError
from shared_engine.source import SourceFactory
from shared_engine.system.command_line import complain


@contextmanager
def prompt_sources(
    *seats: str, nodes: int | None = None
) -> Iterator[tuple[list[SourceFactory], list[str]]]:
    """Also give a list that gains the fault of any bot that fails."""
    faults: list[str] = []

    def note_fault(fault: str) -> None:
        faults.append(fault)
        complain(fault)

    if any(map(mind_of, seats)):
        from rich.console import Console

        # The first time it takes some seconds, which must not pass in silence.
        with Console(stderr=True).status("Getting the search ready"):
            PromptThinker().wake()
    elif nodes:
        raise OjamaError(f"--nodes is for a level that searches, which {seats[0]} does not")
    with closing(Seating([PromptThinker()] * len(seats), note_fault, live=False)) as seating:
        yield (
            [seating.source(choice, seat, nodes=nodes) for seat, choice in enumerate(seats)],
            faults,
        )
